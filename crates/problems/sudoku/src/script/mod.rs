//! Compiles the expressions of a rule when it is added, so that search never runs one.

mod interpreter;

use crate::constraints::{Chain, PairRelation};
use crate::rules::Encoder;
use crate::rules::compiled::{Compiled, Form, Graph, Place, Recipe};
use crate::{Cell, Rule, Rules};
use arcwise_core::{Deadline, Domain, Mdd, Var};
use interpreter::{Interpreter, State};
use std::collections::HashMap;
use std::sync::Arc;

/// The most assignments that `holds` is tried on: a whole 9x9 box, or any six of its cells.
const MOST_ASSIGNMENTS: u64 = 600_000;

/// The most times that a state machine may step, over all its cells.
const MOST_STEPS: u64 = 600_000;

/// Once the rules of a grid have taken this many operations, no more are compiled.
const OPERATIONS_FOR_A_GRID: u64 = 180_000_000;

/// What a rule costs besides its runs, in operations.
const OPERATIONS_TO_SET_UP: u64 = 10_000;
const OPERATIONS_FOR_AN_EDGE: u64 = 10;

impl Compiled {
    pub(crate) fn encode(&self, cells: &[Cell], encoder: &mut Encoder<'_>) {
        match &self.form {
            Form::Pairs(relation) => encoder.add(Chain::new(encoder.vars(cells), relation.clone())),
            Form::Diagram(diagram, ..) => encoder.add(diagram.clone()),
        }
    }
}

fn earlier(rules: &Rules) -> impl DoubleEndedIterator<Item = &Compiled> {
    rules.added().iter().filter_map(|rule| rule.compiled.as_ref())
}

/// The operations taken on this grid, with the set-up of one more rule, if there is room for one.
fn operations_so_far(rules: &Rules) -> Result<u64, String> {
    let taken = earlier(rules).next_back().map_or(0, |compiled| compiled.operations);
    if taken > OPERATIONS_FOR_A_GRID {
        return Err("the expressions up to here are too slow together; use fewer cells in each, or state machines".to_owned());
    }
    Ok(taken + OPERATIONS_TO_SET_UP)
}

/// Lays the graph of `recipe` over the rule's cells. `explore` gives it, with the operations that
/// this took, unless an earlier rule has it.
fn compile_graph(
    rule: &Rule,
    rules: &Rules,
    recipe: Recipe,
    explore: impl FnOnce() -> Result<(Graph, u64), String>,
) -> Result<Compiled, String> {
    let before = operations_so_far(rules)?;
    let known = earlier(rules).find_map(|compiled| match &compiled.form {
        Form::Diagram(_, other, graph) if *other == recipe => Some(Arc::clone(graph)),
        _ => None,
    });
    let (graph, exploring) = match known {
        Some(graph) => (graph, 0),
        None => explore().map(|(graph, operations)| (Arc::new(graph), operations))?,
    };
    let operations = before + exploring + OPERATIONS_FOR_AN_EDGE * graph.edges.len() as u64;
    Ok(Compiled { form: Form::Diagram(graph.diagram(rule, rules)?, recipe, graph), operations })
}

pub(crate) fn compile_each_pair(rule: &Rule, rules: &Rules) -> Result<Compiled, String> {
    let (size, before) = (rules.shape().size(), operations_so_far(rules)?);
    let mut interpreter = Interpreter::new(size, (size * size) as u64);
    let script = interpreter.parse(rule, "each_pair", &["a", "b"])?;
    let mut allowed = Vec::new();
    for (a, b) in (1..=size as i64).flat_map(|a| (1..=size as i64).map(move |b| (a, b))) {
        allowed.push(interpreter.test(&script, &[State::Number(a), State::Number(b)])?);
    }
    let holds = |a: i64, b: i64| allowed[(a - 1) as usize * size + (b - 1) as usize];
    let form = Form::Pairs(PairRelation::new(size as i64, holds));
    Ok(Compiled { form, operations: before + interpreter.operations() })
}

pub(crate) fn compile_state_machine(rule: &Rule, rules: &Rules) -> Result<Compiled, String> {
    let sources = ["start", "step", "accept"].map(|field| rule.text(field).to_owned());
    let recipe = Recipe::StateMachine { sources, length: rule.cells().len() };
    compile_graph(rule, rules, recipe, || explore_states(rule, rules))
}

fn explore_states(rule: &Rule, rules: &Rules) -> Result<(Graph, u64), String> {
    let mut interpreter = Interpreter::new(rules.shape().size(), MOST_STEPS);
    let start = interpreter.parse(rule, "start", &[])?;
    let step = interpreter.parse(rule, "step", &["state", "value", "index"])?;
    let accept = interpreter.parse(rule, "accept", &["state"])?;
    let mut graph = Graph::new(rules);
    let mut states = Vec::from_iter(interpreter.state(&start, &[])?);
    if states.is_empty() {
        return Err("`start` gave no state".to_owned());
    }
    for index in 0..rule.cells().len() {
        let first_of_next = graph.node_count() + states.len();
        if (first_of_next * graph.size) as u64 > MOST_STEPS {
            return Err(format!("too many states: {} after {index} cells", states.len()));
        }
        let mut numbers = HashMap::new();
        for state in std::mem::take(&mut states) {
            for value in 1..=graph.size as i64 {
                let arguments = [state.clone(), State::Number(value), State::Number(index as i64)];
                graph.edges.push(interpreter.state(&step, &arguments)?.map(|next| {
                    *numbers.entry(next).or_insert_with_key(|next| {
                        states.push(next.clone());
                        first_of_next + states.len() - 1
                    })
                }));
            }
        }
    }
    let verdicts = states.into_iter().map(|state| interpreter.test(&accept, &[state]));
    let accepted: Vec<bool> = verdicts.collect::<Result<_, _>>()?;
    let first_of_last = graph.node_count();
    for edge in &mut graph.edges {
        if let Some(last) = edge.and_then(|node| node.checked_sub(first_of_last)) {
            *edge = accepted[last].then_some(Graph::ACCEPTED);
        }
    }
    graph.root = Some(0);
    Ok((graph, interpreter.operations()))
}

/// Assignments that a row, a column or a region already forbids are not tried.
pub(crate) fn compile_holds(rule: &Rule, rules: &Rules) -> Result<Compiled, String> {
    let (cells, size) = (rule.cells(), rules.shape().size());
    let too_large = || {
        let count = cells.len();
        format!("{count} cells have too many assignments to try; write it as a state machine")
    };
    if cells.len() > Listing::MOST_CELLS {
        return Err(too_large());
    }
    let regions = rules.regions();
    let places: Vec<Place> = (0..cells.len()).map(|at| Place::new(cells, at, &regions)).collect();
    let choices = places.iter().map(|place| place.most_choices(size));
    let assignments = choices.fold(1, u64::saturating_mul);
    if assignments > MOST_ASSIGNMENTS {
        return Err(too_large());
    }
    let recipe = Recipe::Holds { source: rule.text("holds").to_owned(), places: places.clone() };
    compile_graph(rule, rules, recipe, || {
        let interpreter = Interpreter::new(size, assignments);
        let script = interpreter.parse(rule, "holds", &["x"])?;
        let mut listing = Listing {
            interpreter,
            script,
            places: &places,
            values: Vec::new(),
            graph: Graph::new(rules),
            nodes: HashMap::new(),
        };
        listing.graph.root = listing.node()?;
        Ok((listing.graph, listing.interpreter.operations()))
    })
}

impl Graph {
    /// Where the edges of the last cell lead.
    const ACCEPTED: usize = usize::MAX;

    fn new(rules: &Rules) -> Self {
        Self { size: rules.shape().size(), root: None, edges: Vec::new() }
    }

    fn node_count(&self) -> usize {
        self.edges.len() / self.size
    }

    fn diagram(&self, rule: &Rule, rules: &Rules) -> Result<Mdd, String> {
        let shape = rules.shape();
        let scope: Vec<Var> = rule.cells().iter().map(|&cell| shape.var(cell)).collect();
        let domains = vec![Domain::from(1..=self.size as i64); shape.cell_count()];
        let step = |&node: &Option<usize>, _, value: i64| {
            self.edges[node? * self.size + (value - 1) as usize].map(Some)
        };
        Mdd::build(&scope, &domains, self.root, step, Option::is_some, Deadline::NEVER)
            .map_err(|_| "its diagram is too large".to_owned())
    }
}

impl Place {
    fn new(cells: &[Cell], at: usize, regions: &[Vec<Cell>]) -> Self {
        let cell = cells[at];
        let region = regions.iter().find(|region| region.contains(&cell));
        let earlier = |shares: &dyn Fn(Cell) -> bool| {
            (0..at).filter(|&at| shares(cells[at]) && !cells[..at].contains(&cells[at])).collect()
        };
        let houses: [Vec<usize>; 3] = [
            earlier(&|other| other.row == cell.row),
            earlier(&|other| other.column == cell.column),
            earlier(&|other| region.is_some_and(|region| region.contains(&other))),
        ];
        Self {
            same_as: cells[..at].iter().position(|&other| other == cell),
            differs_from: (0..at)
                .filter(|at| houses.iter().any(|house| house.contains(at)))
                .collect(),
            values_taken: houses.iter().map(Vec::len).max().unwrap_or_default(),
        }
    }

    fn most_choices(&self, size: usize) -> u64 {
        if self.same_as.is_some() { 1 } else { (size - self.values_taken) as u64 }
    }

    fn allows(&self, value: i64, earlier: &[i64]) -> bool {
        match self.same_as {
            Some(at) => earlier[at] == value,
            None => self.differs_from.iter().all(|&at| earlier[at] != value),
        }
    }
}

/// Tries every assignment, and shares the nodes that have the same edges.
struct Listing<'a> {
    interpreter: Interpreter,
    script: interpreter::Script,
    places: &'a [Place],
    values: Vec<i64>,
    graph: Graph,
    nodes: HashMap<Vec<Option<usize>>, usize>,
}

impl Listing<'_> {
    /// It recurses once for each cell.
    const MOST_CELLS: usize = 64;

    /// The node for all that may follow `values`, or `None` if nothing may.
    fn node(&mut self) -> Result<Option<usize>, String> {
        let Some(place) = self.places.get(self.values.len()) else {
            let x = State::List(self.values.iter().copied().map(State::Number).collect());
            return Ok(self.interpreter.test(&self.script, &[x])?.then_some(Graph::ACCEPTED));
        };
        let mut edges = vec![None; self.graph.size];
        for (value, edge) in (1..).zip(&mut edges) {
            if place.allows(value, &self.values) {
                self.values.push(value);
                *edge = self.node()?;
                self.values.pop();
            }
        }
        Ok(edges.iter().any(Option::is_some).then(|| {
            *self.nodes.entry(edges).or_insert_with_key(|edges| {
                self.graph.edges.extend(edges);
                self.graph.node_count() - 1
            })
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Argument, Shape};

    fn holds(cells: [(usize, usize); 2], source: &str) -> Rule {
        let rule = Rule::new("holds").unwrap().with("holds", Argument::Text(source.to_owned()));
        rule.with_cells(cells.map(|(row, column)| Cell::new(row, column)))
    }

    #[test]
    fn a_shift_is_exact_or_an_error() {
        let add = |source| Rules::new(Shape::CLASSIC).add(holds([(0, 0), (0, 1)], source));
        for source in [
            "(x[0] << 70) > 0",
            "(x[0] << 62) > 0",
            "(x[0] >> -63) > 0",
            "let y = x[0]; y <<= 64; y > 0",
            "x[0] >>= -64; true",
        ] {
            assert!(add(source).unwrap_err().to_string().contains("overflow"), "{source}");
        }
        let exact = "let y = 3; y <<= 2; y >>= 1; \
            if [y, 0 << 70, -1 << 63, 5 >> 70, -5 >> 70, 8 << -2] \
                != [6, 0, -9223372036854775807 - 1, 0, -1, 2] { throw 0 } true";
        add(exact).unwrap();
    }

    #[test]
    fn a_chain_of_comparisons_is_found_in_whichever_run_it_comes() {
        let source = "x != [9, 9, 9, 8] || x[0] < x[1] < x[2]".to_owned();
        let rule = Rule::new("holds").unwrap().with("holds", Argument::Text(source));
        let rule =
            rule.with_cells([(0, 0), (3, 3), (6, 6), (1, 4)].map(|at| Cell::new(at.0, at.1)));
        let error = Rules::new(Shape::CLASSIC).add(rule).unwrap_err();
        assert!(error.to_string().contains("a < b && b < c"), "{error}");
    }

    #[test]
    fn rules_share_a_graph_only_if_they_say_the_same_of_cells_that_lie_alike() {
        let mut rules = Rules::new(Shape::CLASSIC);
        for (cells, source) in [
            ([(0, 0), (0, 8)], "x[0] <= x[1]"),
            ([(0, 4), (8, 4)], "x[0] <= x[1]"),
            ([(0, 0), (8, 8)], "x[0] <= x[1]"),
            ([(0, 0), (0, 8)], "x[0] >= x[1]"),
        ] {
            rules.add(holds(cells, source)).unwrap();
        }
        let graphs = earlier(&rules).map(|compiled| match &compiled.form {
            Form::Diagram(_, _, graph) => Arc::strong_count(graph),
            Form::Pairs(_) => 0,
        });
        assert_eq!(graphs.collect::<Vec<_>>(), [2, 2, 1, 1]);
    }
}
