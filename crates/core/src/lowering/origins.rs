//! Where the parts of a lowered model come from, so that a message can name what the user wrote.

use crate::Var;
use crate::model::Origin;

/// The constraint of the model behind each primitive and each auxiliary variable.
#[derive(Clone, Debug, Default)]
pub struct Origins {
    /// Ascending.
    pub(super) primitives: Vec<u32>,
    /// Ascending.
    pub(super) auxiliaries: Vec<u32>,
    pub(super) model_variables: usize,
}

impl Origins {
    /// The origin of the primitive at `index`.
    pub fn of_primitive(&self, index: usize) -> Origin {
        Origin::Constraint(self.primitives[index] as usize)
    }

    /// `var` itself, or the constraint that it is auxiliary to.
    pub fn of_variable(&self, var: Var) -> Origin {
        match var.index().checked_sub(self.model_variables) {
            Some(index) => Origin::Constraint(self.auxiliaries[index] as usize),
            None => Origin::Variable(var),
        }
    }

    /// Whether leaving out the primitive at `index` changes no count: it comes from an implied
    /// constraint, after the `stated` ones, and helps to determine no auxiliary variable.
    pub fn is_optional(&self, index: usize, stated: usize) -> bool {
        let origin = self.primitives[index];
        origin as usize >= stated && self.auxiliaries.binary_search(&origin).is_err()
    }
}

#[cfg(test)]
mod tests {
    use crate::lowering::{Forms, lower_to_choices};
    use crate::{AllDifferent, Deadline, Linear, Model, Relation, Table};

    fn refusal(model: &Model) -> Option<String> {
        lower_to_choices(model, Forms::BASIC, Deadline::NEVER).err().map(|error| error.to_string())
    }

    #[test]
    fn a_refusal_names_the_constraint_or_the_variable() {
        let mut model = Model::new();
        let terms = model.named_variables("t", 3, 0..=9999);
        // This one leaves no primitive, which must not shift the names of the others.
        model.add(Table::new([terms[0]], (0..9000).map(|value| [value])));
        model.add(AllDifferent::new([terms[1], terms[2]]));
        let sum = Linear::sum(terms, Relation::AtMost, 15_000);
        let [mut named, mut unnamed, mut implied] = [(); 3].map(|()| model.clone());
        named.add_named("budget", sum.clone());
        unnamed.add(sum.clone());
        implied.add_implied(sum);
        model.named_variable("huge", 0..=i64::MAX);
        assert!(refusal(&named).unwrap().starts_with("`budget` is too wide"));
        assert!(refusal(&unnamed).unwrap().starts_with("`t[0] + t[1] + t[2] <= 15000` is too"));
        assert!(refusal(&model).unwrap().starts_with("the variable `huge` is too wide"));
        assert_eq!(refusal(&implied), None);
    }
}
