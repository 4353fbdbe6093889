//! The variables that are affine images of others, as the index of an element often is.
//!
//! An image shares its source's columns. A row would tie only their means, not their values.

use crate::fact::Term;
use crate::variables::Reading;
use arcwise_core::{Domain, Linear, Relation, Var};

/// A variable with more values than this is taken to have no holes, and is no image.
const MOST_LISTED: u64 = 1024;

/// `scale * source + offset`.
#[derive(Clone, Copy)]
pub(super) struct Image {
    pub source: Var,
    pub scale: i64,
    pub offset: i64,
}

impl Image {
    fn of(self, value: i64) -> Option<i64> {
        value.checked_mul(self.scale)?.checked_add(self.offset)
    }

    /// The source's value for `value`, which is in the image's domain.
    pub fn preimage(self, value: i64) -> i64 {
        ((i128::from(value) - i128::from(self.offset)) / i128::from(self.scale)) as i64
    }
}

/// By variable.
pub(super) struct Variables {
    /// The values that are left. None is empty.
    pub domains: Vec<Domain>,
    /// No source is itself an image.
    pub images: Vec<Option<Image>>,
}

impl Variables {
    pub fn new<'a>(
        reading: Reading<'_>,
        sums: impl Iterator<Item = &'a Linear>,
        objective: Option<Var>,
    ) -> Self {
        let domain = |var| match reading.size(var) {
            ..=MOST_LISTED => reading.values(var).collect(),
            _ => (reading.min(var)..=reading.max(var)).into(),
        };
        let domains: Vec<Domain> = (0..reading.variables.len()).map(Var::new).map(domain).collect();
        let mut variables = Self { images: vec![None; domains.len()], domains };
        let mut is_source = vec![false; variables.domains.len()];
        for sum in sums {
            for (var, image) in variables.readings(sum).into_iter().flatten() {
                let is_plain = |var: Var| {
                    Some(var) != objective
                        && variables.images[var.index()].is_none()
                        && variables.domains[var.index()].size() <= MOST_LISTED
                        && !matches!(reading.bounded(var), Some(Term::Flag { .. }))
                };
                if is_plain(var) && is_plain(image.source) && !is_source[var.index()] {
                    variables.adopt(var, image);
                    is_source[image.source.index()] = true;
                }
            }
        }
        for (var, image) in variables.images.iter().enumerate() {
            let Some(image) = image else { continue };
            let values = variables.domains[image.source.index()].iter();
            variables.domains[var] = values.filter_map(|value| image.of(value)).collect();
        }
        variables
    }

    /// If `sum` equates two open variables: each that has a unit coefficient, in terms of the other.
    fn readings(&self, sum: &Linear) -> [Option<(Var, Image)>; 2] {
        let is_open = |term: &(i64, Var)| self.domains[term.1.index()].size() > 1;
        let mut open = sum.terms().filter(is_open);
        let (Relation::Equal, None, Some(a), Some(b), None) =
            (sum.relation(), sum.condition(), open.next(), open.next(), open.next())
        else {
            return [None; 2];
        };
        let known = |(by, var): (i64, Var)| {
            i128::from(by) * i128::from(self.domains[var.index()].min().unwrap_or(0))
        };
        let rest = i128::from(sum.constant())
            - sum.terms().filter(|term| !is_open(term)).map(known).sum::<i128>();
        let (early, late) = if a.1 < b.1 { (a, b) } else { (b, a) };
        [(late, early), (early, late)].map(|((unit, var), (by, source))| {
            let unit = matches!(unit, 1 | -1).then_some(unit)?;
            let offset = i64::try_from(rest * i128::from(unit)).ok()?;
            Some((var, Image { source, scale: by.checked_mul(-unit)?, offset }))
        })
    }

    fn adopt(&mut self, var: Var, image: Image) {
        let is_allowed =
            |&value: &i64| image.of(value).is_some_and(|it| self.domains[var.index()].contains(it));
        let left: Domain = self.domains[image.source.index()].iter().filter(is_allowed).collect();
        if !left.is_empty() {
            (self.domains[image.source.index()], self.images[var.index()]) = (left, Some(image));
        }
    }
}
