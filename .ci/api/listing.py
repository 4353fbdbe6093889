"""Lists what the `arcwise` crate exports, one fact to a line."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pages import PACKAGE, module_facts


@dataclass
class Workspace:
    """A checkout, and where cargo keeps what it compiles for it."""

    root: Path
    environment: dict[str, str] = field(default_factory=dict)

    def cargo(self, *arguments: str) -> str:
        command = ["cargo", *arguments, "--quiet", "--locked"]
        environment = os.environ | self.environment
        return subprocess.check_output(command, cwd=self.root, env=environment, text=True)

    def metadata(self) -> Any:
        return json.loads(self.cargo("metadata", "--no-deps", "--format-version=1"))

    def listing(self) -> set[str]:
        """Every fact, with the features that it needs, and the features themselves."""
        (package,) = (each for each in self.metadata()["packages"] if each["name"] == PACKAGE)
        features: dict[str, list[str]] = package["features"]
        lines = {f"feature {name}" for name in features}
        lines |= {
            f"feature {name} | turns on {other}"
            for name, others in features.items()
            for other in others
            if other in features
        }
        ungated = self.facts("--no-default-features")
        by_feature = {
            name: self.facts("--no-default-features", f"--features={name}") - ungated
            for name in sorted(features.keys() - {"default"})
        }
        for fact in self.facts("--all-features") - ungated:
            enough = {name for name, facts in by_feature.items() if fact in facts}
            gates = [name for name in enough if enough.isdisjoint(features[name])]
            lines |= {f"{fact} | feature {gate}" for gate in gates or ["combination"]}
        return lines | ungated

    def facts(self, *flags: str) -> set[str]:
        """The facts about the items that are exported under these feature flags."""
        # An empty folder has no stale pages. What is compiled stays in the usual place.
        kept = {"CARGO_BUILD_BUILD_DIR": self.metadata()["build_directory"]}
        with tempfile.TemporaryDirectory() as folder:
            arguments = ["doc", "--no-deps", "--package", PACKAGE, "--target-dir", folder, *flags]
            Workspace(self.root, self.environment | kept).cargo(*arguments)
            return set(module_facts(Path(folder, "doc", PACKAGE), PACKAGE))
