//! States sums of bits as items.

use crate::booleans::{Bit, Booleans, Cardinality, Implication};
use crate::lists::Lists;
use crate::matrix::MatrixBuilder;
use crate::quotas::Bounds;
use crate::values::Role;
use arcwise_core::lowering::Choices;
use arcwise_core::{CompileError, Deadline, Var};

pub(super) struct SumEncoder<'a> {
    matrix: &'a mut MatrixBuilder,
    choices: &'a Choices,
    roles: &'a [Role],
    /// For each option, the last colour that it was given, counted from 1 across all items.
    last_colours: Vec<usize>,
    colour_count: usize,
}

impl<'a> SumEncoder<'a> {
    pub(super) fn new(
        matrix: &'a mut MatrixBuilder,
        choices: &'a Choices,
        roles: &'a [Role],
        single_count: usize,
    ) -> Self {
        let last_colours = vec![0; choices.count() + single_count];
        Self { matrix, choices, roles, last_colours, colour_count: 0 }
    }

    /// Gives the options of each flag, and those of the sums that no primary item settles.
    pub(super) fn add(
        mut self,
        booleans: &Booleans,
        deadline: Deadline,
    ) -> Result<(Lists<u32>, Vec<u32>), CompileError> {
        let flags: Lists<u32> = booleans.flags.iter().map(|it| self.options(&it.bits)).collect();
        let (mut is_settled, mut optional) = (vec![false; self.roles.len()], Vec::new());
        for sum in &booleans.cardinalities {
            deadline.check()?;
            self.cardinality(sum, &flags);
            if (sum.least, sum.most) == (1, 1) {
                sum.bits.iter().for_each(|bit| is_settled[bit.var().index()] = true);
            }
        }
        for veto in &booleans.vetoes {
            deadline.check()?;
            self.coloured([vec![self.option(veto.condition)], self.options(&veto.bits).collect()]);
        }
        self.implications(&booleans.implications, deadline)?;
        for (var, role) in self.roles.iter().enumerate() {
            if booleans.is_boolean[var] && !is_settled[var] && !matches!(role, Role::Flag(_)) {
                optional.push(self.option(Bit::new(Var::new(var), true)));
            }
        }
        Ok((flags, optional))
    }

    /// The option of a bit whose variable is not a flag.
    fn option(&self, bit: Bit) -> u32 {
        option(self.choices, self.roles, bit)
    }

    fn options<'b>(&self, bits: &'b [Bit]) -> impl Iterator<Item = u32> + use<'a, 'b> {
        let (choices, roles) = (self.choices, self.roles);
        bits.iter().map(move |&bit| option(choices, roles, bit))
    }

    fn cardinality(&mut self, sum: &Cardinality, flags: &Lists<u32>) {
        let (roles, options) = (self.roles, self.options(&sum.bits));
        let flag = |bit: &Bit| match roles[bit.var().index()] {
            Role::Flag(flag) => Some(flag),
            _ => None,
        };
        match (sum.least, sum.most) {
            (least, most) if least > most => _ = self.matrix.add_primary([]),
            (_, 0) => options.for_each(|option| self.matrix.forbid(option)),
            (1, 1) => _ = self.matrix.add_primary(options),
            (least, _) if least == sum.bits.len() => {
                options.for_each(|option| _ = self.matrix.add_primary([option]));
            }
            (0, 1) if sum.bits.iter().any(|bit| flag(bit).is_some()) => {
                let colour = |bit: &Bit| match flag(bit) {
                    Some(flag) => flags[flag].to_vec(),
                    None => vec![self.option(*bit)],
                };
                let colours: Vec<_> = sum.bits.iter().map(colour).collect();
                self.coloured(colours);
            }
            (0, 1) => self.matrix.add_secondary(options),
            (least, most) => {
                self.matrix.add_quota(options, Bounds { least: least as u32, most: most as u32 });
            }
        }
    }

    /// Adds an item with the options of each colour. An option that has two can never be chosen.
    fn coloured(&mut self, colours: impl IntoIterator<Item = Vec<u32>>) {
        let (before, mut item) = (self.colour_count, Lists::default());
        for mut options in colours {
            self.colour_count += 1;
            options.retain(|&option| {
                let last = &mut self.last_colours[option as usize];
                let last = std::mem::replace(last, self.colour_count);
                if last > before && last < self.colour_count {
                    self.matrix.forbid(option);
                }
                last <= before
            });
            item.push(options);
        }
        self.matrix.add_coloured(&item);
    }

    /// Options that imply a value of a variable colour it with that value, as its own choices do.
    fn implications(
        &mut self,
        all: &[Implication],
        deadline: Deadline,
    ) -> Result<(), CompileError> {
        let (choices, mut painted) = (self.choices, Vec::new());
        for &Implication { condition, literal } in all {
            deadline.check()?;
            let option = self.option(condition);
            match (choices.find(literal.var(), literal.value()), literal.is_positive()) {
                (Some(choice), true) => painted.push((choice, option)),
                (Some(choice), false) => self.matrix.add_secondary([choice, option]),
                (None, true) => self.matrix.forbid(option),
                (None, false) => {}
            }
        }
        painted.sort_unstable();
        for of_variable in painted.chunk_by(|a, b| choices.var(a.0) == choices.var(b.0)) {
            deadline.check()?;
            let range = choices.of(choices.var(of_variable[0].0));
            let mut colours: Vec<_> = range.clone().map(|choice| vec![choice]).collect();
            for &(choice, option) in of_variable {
                colours[(choice - range.start) as usize].push(option);
            }
            self.coloured(colours);
        }
        Ok(())
    }
}

fn option(choices: &Choices, roles: &[Role], bit: Bit) -> u32 {
    match roles[bit.var().index()] {
        Role::Single(option) => option,
        _ => choices.of(bit.var()).start + u32::from(bit.is_one()),
    }
}
