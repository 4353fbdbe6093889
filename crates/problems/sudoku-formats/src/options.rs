//! What the user says about the input, and the rules that follow from it.

use crate::kept::Keeper;
use crate::{RuleFile, Symbols};
use arcwise_sudoku::{ClashFinder, Rules, Shape};
use std::sync::{Arc, OnceLock};

/// Settles how an ambiguous input is read, and adds rules to every puzzle in it.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    pub(crate) size: Option<usize>,
    pub(crate) boxes: Option<Shape>,
    pub(crate) symbols: Option<Symbols>,
    pub(crate) named_rules: Vec<String>,
    rule_files: Vec<Arc<RuleFile>>,
    kept: Vec<String>,
}

impl ReadOptions {
    /// Every grid has `size` rows.
    pub fn with_size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Every grid has this shape.
    pub fn with_boxes(self, shape: Shape) -> Self {
        Self { boxes: Some(shape), ..self }
    }

    /// Every grid is written in these symbols.
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        Self { symbols: Some(symbols), ..self }
    }

    /// Adds a whole-grid rule, such as `diagonal`.
    pub fn with_named_rule(mut self, name: &str) -> Self {
        self.named_rules.push(name.to_owned());
        self
    }

    /// Adds the rules of a file. Its size and boxes count unless other options give them.
    pub fn with_rule_file(mut self, file: RuleFile) -> Self {
        (self.size, self.boxes) = (self.size.or(file.size()), self.boxes.or(file.boxes()));
        self.rule_files.push(Arc::new(file));
        self
    }

    /// Each record keeps what it has under these columns or keys. One that the input lacks is an
    /// error.
    #[doc(hidden)]
    pub fn with_kept(self, names: &[String]) -> Self {
        Self { kept: names.to_vec(), ..self }
    }

    /// Adds the rules that the options ask for.
    pub(crate) fn add_rules(&self, rules: &mut Rules) -> Result<(), String> {
        for file in &self.rule_files {
            file.apply(rules).map_err(|error| format!("in the rule file, {error}"))?;
        }
        for name in &self.named_rules {
            rules.add_named(name).map_err(|error| error.to_string())?;
        }
        Ok(())
    }

    /// The size that the options fix, if any does.
    pub(crate) fn fixed_size(&self) -> Option<usize> {
        self.size.or(self.boxes.map(Shape::size)).or_else(|| self.symbols.as_ref()?.count())
    }

    /// The shape that the options ask for, if no text could show it.
    pub(crate) fn unusual_shape(&self) -> Option<Shape> {
        self.boxes.filter(|shape| !shape.is_standard())
    }

    /// Fails unless a puzzle that brings its own `shape` suits the options.
    pub(crate) fn admit(&self, shape: Shape) -> Result<(), String> {
        if shape.is_standard() {
            return self.shape(shape.size()).map(drop);
        }
        match (self.boxes, self.fixed_size()) {
            (Some(asked), _) if asked != shape => {
                Err(format!("a {shape} grid, but the options are for {asked}"))
            }
            (_, Some(size)) if size != shape.size() => {
                Err(format!("a {shape} grid, but the options are for {size} values"))
            }
            _ => Ok(()),
        }
    }

    /// The shape of a standard grid of `size` rows.
    pub(crate) fn shape(&self, size: usize) -> Result<Shape, String> {
        if let Some(asked) = self.unusual_shape() {
            return Err(format!("a {size}x{size} grid, but the options are for {asked}"));
        }
        let symbols = self.symbols.as_ref().and_then(Symbols::count);
        for asked in [self.size, self.boxes.map(Shape::size), symbols].into_iter().flatten() {
            if asked != size {
                return Err(format!(
                    "a {size}x{size} grid, but the options are for {asked}x{asked}"
                ));
            }
        }
        self.boxes.map_or_else(|| Shape::new(size).map_err(|error| error.to_string()), Ok)
    }
}

/// The options of one reader, with the rules for each size built once so that chunks share them.
pub(crate) struct Settings {
    pub(crate) options: ReadOptions,
    pub(crate) keeper: Option<Keeper>,
    rules: [OnceLock<Result<Arc<Rules>, String>>; Shape::MAX_SIZE + 1],
    clash_finders: [OnceLock<ClashFinder>; Shape::MAX_SIZE + 1],
}

impl Settings {
    pub(crate) fn new(options: ReadOptions) -> Self {
        Self {
            keeper: Keeper::new(&options.kept),
            options,
            rules: std::array::from_fn(|_| OnceLock::new()),
            clash_finders: std::array::from_fn(|_| OnceLock::new()),
        }
    }

    /// The rules of a grid of `size` rows that brings none of its own.
    pub(crate) fn rules(&self, size: usize) -> Result<&Arc<Rules>, String> {
        self.rules_of(self.options.shape(size)?)
    }

    /// The rules of a 9x9 grid, if its digits stand for themselves and nothing is kept beside them.
    pub(crate) fn plain_rules(&self) -> Option<&Arc<Rules>> {
        (self.options.symbols.is_none() && self.keeper.is_none()).then(|| self.rules(9).ok())?
    }

    /// The rules of a shape that the options give.
    pub(crate) fn rules_of(&self, shape: Shape) -> Result<&Arc<Rules>, String> {
        let built = self.rules[shape.size()].get_or_init(|| {
            let mut rules = Rules::new(shape);
            self.options.add_rules(&mut rules).map(|()| Arc::new(rules))
        });
        built.as_ref().map_err(String::clone)
    }

    /// Whether two of a grid's givens clash under [`rules`](Self::rules).
    pub(crate) fn has_clash(&self, size: usize, cells: &[u8]) -> bool {
        self.rules(size).is_ok_and(|rules| {
            self.clash_finders[size].get_or_init(|| ClashFinder::new(rules)).find(cells).is_some()
        })
    }
}
