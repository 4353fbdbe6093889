//! Compiles the expressions of a rule when it is added, so that search never runs one.

mod interpreter;

use crate::constraints::{Chain, PairRelation};
use crate::rules::Encoder;
use crate::{Cell, Rule, Rules};
use arcwise_core::{Deadline, Domain, Mdd, Var};
use interpreter::{Interpreter, State};
use std::collections::HashMap;

/// The most assignments that `holds` is tried on: a whole 9x9 box, or any six of its cells.
const MOST_ASSIGNMENTS: u64 = 600_000;

/// The most times that a state machine may step, over all its cells.
const MOST_STEPS: u64 = 600_000;

/// What is left of a rule once its expressions have run.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Compiled {
    Pairs(PairRelation),
    Diagram(Mdd),
}

impl Compiled {
    pub(crate) fn encode(&self, cells: &[Cell], encoder: &mut Encoder<'_>) {
        match self {
            Self::Pairs(relation) => encoder.add(Chain::new(encoder.vars(cells), relation.clone())),
            Self::Diagram(diagram) => encoder.add(diagram.clone()),
        }
    }
}

pub(crate) fn compile_each_pair(rule: &Rule, rules: &Rules) -> Result<Compiled, String> {
    let size = rules.shape().size();
    let mut interpreter = Interpreter::new(size, (size * size) as u64);
    let script = interpreter.parse(rule, "each_pair", &["a", "b"])?;
    let mut allowed = Vec::new();
    for (a, b) in (1..=size as i64).flat_map(|a| (1..=size as i64).map(move |b| (a, b))) {
        allowed.push(interpreter.test(&script, &[State::Number(a), State::Number(b)])?);
    }
    let holds = |a: i64, b: i64| allowed[(a - 1) as usize * size + (b - 1) as usize];
    Ok(Compiled::Pairs(PairRelation::new(size as i64, holds)))
}

pub(crate) fn compile_state_machine(rule: &Rule, rules: &Rules) -> Result<Compiled, String> {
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
    graph.diagram(rule, rules, Some(0), |node| accepted[node - graph.node_count()])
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
    let root = listing.node()?;
    listing.graph.diagram(rule, rules, root, |_| true)
}

/// Numbered nodes, each with an edge or none for every value.
struct Graph {
    size: usize,
    edges: Vec<Option<usize>>,
}

impl Graph {
    fn new(rules: &Rules) -> Self {
        Self { size: rules.shape().size(), edges: Vec::new() }
    }

    fn node_count(&self) -> usize {
        self.edges.len() / self.size
    }

    fn diagram(
        &self,
        rule: &Rule,
        rules: &Rules,
        root: Option<usize>,
        accept: impl Fn(usize) -> bool,
    ) -> Result<Compiled, String> {
        let shape = rules.shape();
        let scope: Vec<Var> = rule.cells().iter().map(|&cell| shape.var(cell)).collect();
        let domains = vec![Domain::from(1..=self.size as i64); shape.cell_count()];
        let step = |&node: &Option<usize>, _, value: i64| {
            self.edges[node? * self.size + (value - 1) as usize].map(Some)
        };
        Mdd::build(&scope, &domains, root, step, |node| node.is_some_and(&accept), Deadline::NEVER)
            .map(Compiled::Diagram)
            .map_err(|_| "its diagram is too large".to_owned())
    }
}

/// How one cell of a list stands to the cells before it.
struct Place {
    same_as: Option<usize>,
    /// The earlier cells of its row, of its column and of its region.
    differs_from: [Vec<usize>; 3],
}

impl Place {
    fn new(cells: &[Cell], at: usize, regions: &[Vec<Cell>]) -> Self {
        let cell = cells[at];
        let region = regions.iter().find(|region| region.contains(&cell));
        let earlier = |shares: &dyn Fn(Cell) -> bool| {
            (0..at).filter(|&at| shares(cells[at]) && !cells[..at].contains(&cells[at])).collect()
        };
        let differs_from = [
            earlier(&|other| other.row == cell.row),
            earlier(&|other| other.column == cell.column),
            earlier(&|other| region.is_some_and(|region| region.contains(&other))),
        ];
        Self { same_as: cells[..at].iter().position(|&other| other == cell), differs_from }
    }

    fn most_choices(&self, size: usize) -> u64 {
        let taken = self.differs_from.iter().map(Vec::len).max().unwrap_or_default();
        if self.same_as.is_some() { 1 } else { (size - taken) as u64 }
    }

    fn allows(&self, value: i64, earlier: &[i64]) -> bool {
        match self.same_as {
            Some(at) => earlier[at] == value,
            None => self.differs_from.iter().flatten().all(|&at| earlier[at] != value),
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
    const ACCEPTED: usize = usize::MAX;

    /// The node for all that may follow `values`, or `None` if nothing may.
    fn node(&mut self) -> Result<Option<usize>, String> {
        let Some(place) = self.places.get(self.values.len()) else {
            let x = State::List(self.values.iter().copied().map(State::Number).collect());
            return Ok(self.interpreter.test(&self.script, &[x])?.then_some(Self::ACCEPTED));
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
