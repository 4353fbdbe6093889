"""Reads facts about exported items off rustdoc's pages.

Nearly every item is re-exported from an inner crate. Rustdoc's JSON leaves such items out, and so
do the tools that read it, cargo-semver-checks and cargo-public-api. Its HTML has them in full.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser, LexborNode

PACKAGE = "arcwise"

# Traits that rustdoc shows, but that no stable program can name.
UNSTABLE = re.compile(r"\b(Freeze|UnsafeUnpin|StructuralPartialEq)\b")

# Methods, constants, variants, fields, and the associated types of trait impls.
MEMBERS = (
    "#implementations-list .impl-items .code-header, .variant > .code-header, "
    ".structfield > code, #trait-implementations-list .associatedtype > .code-header"
)
IMPLS = ".impl:not(#blanket-implementations-list *) > .code-header"


def module_facts(folder: Path, module: str) -> Iterator[str]:
    """Follows the links of a module's page, so that only paths which users can write count."""
    index = LexborHTMLParser((folder / "index.html").read_bytes())
    yield f"{module} | mod"
    for export in index.css(".reexports code"):
        yield f"{module} | {text_of(export)}"
    for link in index.css(".item-table:not(.reexports) > dt > a"):
        path, target = f"{module}::{link.text()}", folder / (link.attributes["href"] or "")
        if target.name == "index.html":
            yield from module_facts(target.parent, path)
            continue
        page = LexborHTMLParser(target.read_bytes())
        kind = target.name.partition(".")[0]
        # Rustdoc writes `Self` only for the facade's own types, and types move between crates.
        own_name = rf"\b{path}\b" if kind == "trait" else rf"\b({path}|Self)\b"
        for fact in (*item_facts(page, kind), *impl_facts(page, path)):
            yield f"{path} | " + re.sub(own_name, link.text(), fact).replace(f"{PACKAGE}::", "")


def item_facts(page: LexborHTMLParser, kind: str) -> Iterator[str]:
    """An addition that breaks users, such as a variant of a closed enum, also alters a fact."""
    (declaration,) = map(text_of, page.css(".item-decl > code"))
    is_closed = "#[non_exhaustive]" not in declaration.partition("pub ")[0]
    has_body = kind in ("struct", "enum", "union", "trait")
    # Whether private fields have names is no concern of users.
    head = declaration.partition("{")[0].replace("(/* private fields */);", "")
    yield head.strip() if has_body else declaration
    yield from map(text_of, page.css(MEMBERS))

    if kind == "trait":
        yield from map(text_of, page.css(".methods .method > .code-header"))
        yield "requires only " + names(page, '[id^="required-"] + .methods .method')
        if not any("not dyn" in text_of(each) for each in page.css(".dyn-compatibility-info")):
            yield "is dyn compatible"
    elif kind == "enum":
        yield from variant_facts(page)
        if is_closed:
            yield "has only the variants " + names(page, ".variant")
    elif kind == "struct" and is_closed and "/* private fields */" not in declaration:
        yield "has only the fields " + names(page, "span.structfield")


def variant_facts(page: LexborHTMLParser) -> Iterator[str]:
    for variant in page.css(".variant"):
        name = name_of(variant)
        fields = f'.sub-variant-field > [id^="variant.{name}.field."]'
        yield from (f"{name} has {text_of(each)}" for each in page.css(f"{fields} > code"))
        if page.css(fields) and "#[non_exhaustive]" not in variant.text():
            yield f"{name} has only the fields {names(page, fields)}"


def impl_facts(page: LexborHTMLParser, path: str) -> Iterator[str]:
    """Each impl is listed under its type or, if that is not ours, under our trait."""
    for header in page.css(IMPLS):
        text = text_of(header)
        impl = re.search(r" for (?:&(?:'\w+ )?|mut |dyn )*([\w:]*)", text)
        if not impl:
            # An inherent impl says something only if it has bounds.
            if re.search(r"\w: ", text):
                yield text
            continue
        name = impl[1]
        is_parameter = re.match(rf"impl<[^>]*\b{name}\b", text)
        is_linked = any(link.text() == name for link in header.css("a[href^=http]"))
        is_foreign = is_parameter or is_linked or not name
        # A type may gain an auto trait that it lacks.
        if (name == path or is_foreign) and " !" not in text and not UNSTABLE.search(text):
            yield text


def name_of(member: LexborNode) -> str:
    return (member.id or "").rpartition(".")[2]


def names(page: LexborHTMLParser, selector: str) -> str:
    return "{" + ", ".join(sorted(map(name_of, page.css(selector)))) + "}"


def text_of(code: LexborNode) -> str:
    """The code on one line, however rustdoc wrapped it."""
    text = " ".join("".join(tokens(code)).split())
    return re.sub(r"(?<=\() |, (?=\))|,$", "", text)


def tokens(code: LexborNode) -> Iterator[str]:
    for node in code.iter(include_text=True):
        if node.is_text_node:
            yield node.text()
        elif node.tag == "a":
            yield qualified(node)
        elif node.tag == "div":
            yield from (" ", *tokens(node), " ")
        elif node.tag != "summary":
            yield from tokens(node)


def qualified(link: LexborNode) -> str:
    """Tells apart the types that share a name: ours, and `Error` or `Write` of `io` and `fmt`."""
    kind, _, path = (link.attributes.get("title") or "").partition(" ")
    is_member = "#" in (link.attributes.get("href") or "")
    if link.attributes.get("class") == "tooltip":
        return ""
    if kind not in ("struct", "enum", "union", "trait", "type") or is_member:
        return link.text()
    crate, module, *_ = path.split("::")
    if crate == PACKAGE:
        return path
    return f"{module}::{link.text()}" if module in ("io", "fmt") else link.text()
