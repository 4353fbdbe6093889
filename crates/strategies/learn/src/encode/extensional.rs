//! Tables and diagrams as clauses and groups, on which unit propagation removes every unsupported value.

use super::Encoder;
use crate::engine::Engine;
use crate::fact::Lit;
use arcwise_core::{Conflict, Constraint, Mdd, Var};

impl Encoder {
    pub(super) fn table<'a>(
        &mut self,
        scope: &[Var],
        rows: impl Iterator<Item = &'a [i64]>,
    ) -> Result<(), Conflict> {
        self.list_values(scope)?;
        let is_possible = |row: &&[i64]| {
            scope.iter().zip(*row).all(|(&var, &it)| self.reading().contains(var, it))
        };
        let rows: Vec<_> = rows.filter(is_possible).collect();
        // A column in which no value repeats names the rows.
        let is_key = |&column: &usize| {
            let mut seen = rustc_hash::FxHashSet::default();
            rows.iter().all(|row| seen.insert(row[column]))
        };
        let key = (0..scope.len()).find(is_key);
        if key.is_none() && scope.len() == 2 {
            for [own, other] in [[0, 1], [1, 0]] {
                let supports = rows
                    .iter()
                    .map(|row| (row[own], self.equality(scope[other], row[other])))
                    .collect();
                self.require_supports(scope[own], supports)?;
            }
            return Ok(());
        }
        if let Some(key) = key {
            return self.keyed_table(scope, &rows, key);
        }
        let mut choices: Vec<Lit> = Vec::new();
        for row in &rows {
            let chosen = self.engine.trail.new_literal();
            for (&var, &value) in scope.iter().zip(*row) {
                let has_value = self.equality(var, value);
                self.engine.add_clause([!chosen, has_value])?;
            }
            choices.push(chosen);
            self.in_time()?;
        }
        scope.iter().enumerate().try_for_each(|(column, &var)| {
            self.require_supports(
                var,
                rows.iter().map(|row| row[column]).zip(choices.iter().copied()).collect(),
            )
        })
    }

    /// The column `key` names the rows. A value is either not taken, or taken by just one of its rows.
    fn keyed_table(&mut self, scope: &[Var], rows: &[&[i64]], key: usize) -> Result<(), Conflict> {
        for (column, &var) in scope.iter().enumerate() {
            let support = |row: &&[i64]| (row[column], self.equality(scope[key], row[key]));
            let supports = rows.iter().map(support).collect();
            self.for_each_value(var, supports, |engine, lits| match column == key {
                true => engine.add_clause(lits),
                false => engine.add_group(lits, true),
            })?;
        }
        Ok(())
    }

    /// Made one at a time, the literals of a wide domain would take quadratic time.
    fn list_values(&mut self, scope: &[Var]) -> Result<(), Conflict> {
        scope.iter().try_for_each(|&var| {
            self.values(var);
            self.in_time()
        })
    }

    /// Each value of `var` needs one of the literals that `supports` pairs it with.
    fn require_supports(&mut self, var: Var, supports: Vec<(i64, Lit)>) -> Result<(), Conflict> {
        self.for_each_value(var, supports, |engine, lits| engine.add_clause(lits))
    }

    /// Calls `post` for each value of `var`, with its `supports` and the literal that it is not taken.
    fn for_each_value(
        &mut self,
        var: Var,
        mut supports: Vec<(i64, Lit)>,
        post: impl Fn(&mut Engine, Vec<Lit>) -> Result<(), Conflict>,
    ) -> Result<(), Conflict> {
        supports.sort_unstable();
        let mut rest = &supports[..];
        for (value, has_value) in self.values(var) {
            rest = &rest[rest.partition_point(|support| support.0 < value)..];
            let own = rest.iter().take_while(|support| support.0 == value);
            post(&mut self.engine, own.map(|support| support.1).chain([!has_value]).collect())?;
        }
        self.in_time()
    }

    /// A literal for each node, and one for all the edges between each pair of nodes. A node is
    /// either off the path, or entered by just one of those and left by just one.
    pub(super) fn diagram(&mut self, diagram: &Mdd) -> Result<(), Conflict> {
        self.list_values(diagram.scope())?;
        let mut nodes = vec![Lit::TRUE];
        for (at, (layer, &var)) in diagram.layers().iter().zip(diagram.scope()).enumerate() {
            let next_nodes: Vec<_> =
                match diagram.layers().get(at + 1).map_or(1, |next| next.node_count()) {
                    1 => vec![Lit::TRUE],
                    count => (0..count).map(|_| self.engine.trail.new_literal()).collect(),
                };
            let mut entrances: Vec<_> = next_nodes.iter().map(|&node| vec![!node]).collect();
            let mut supports = Vec::new();
            let mut edges = layer.edges().to_vec();
            edges.sort_unstable_by_key(|edge| (edge.from, edge.to, edge.value));
            for leaving in edges.chunk_by(|a, b| a.from == b.from) {
                let from = nodes[leaving[0].from as usize];
                let mut exits = vec![!from];
                for bundle in leaving.chunk_by(|a, b| a.to == b.to) {
                    let is_only = bundle.len() == leaving.len();
                    let taken = if is_only { from } else { self.engine.trail.new_literal() };
                    let values: Vec<_> =
                        bundle.iter().map(|edge| self.equality(var, edge.value)).collect();
                    self.engine.add_clause(values.into_iter().chain([!taken]))?;
                    supports.extend(bundle.iter().map(|edge| (edge.value, taken)));
                    entrances[bundle[0].to as usize].push(taken);
                    exits.push(taken);
                }
                if exits.len() > 2 {
                    self.engine.add_group(exits, true)?;
                }
                self.in_time()?;
            }
            entrances.into_iter().try_for_each(|ways| self.engine.add_group(ways, true))?;
            self.require_supports(var, supports)?;
            nodes = next_nodes;
        }
        Ok(())
    }
}
