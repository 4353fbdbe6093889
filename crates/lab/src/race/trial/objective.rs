//! Having another solver print its objective, which FlatZinc does not ask for.

use crate::answer::Goal;

/// Where the objective of a solution is to be had.
#[derive(Debug, PartialEq)]
pub(super) enum Shown {
    /// On the line that gives this name a value.
    Variable(String),
    /// The compiler has fixed it.
    Constant(i64),
}

/// The objective if there is one, or why it cannot be followed.
type Found = Result<Option<(Goal, Shown)>, &'static str>;

/// Finds the objective of `flatzinc`, if it has one, and marks its variable for output. The text
/// may have constraints that only its solver knows, so no more of it is parsed than this needs.
pub(super) fn show_objective(flatzinc: &mut String) -> Found {
    const UNKNOWN: &str = "the objective is neither an integer variable nor an integer";
    let code = flatzinc.lines().rev().map(|line| line.split('%').next().unwrap_or_default());
    let mut words =
        code.flat_map(|line| line.rsplit([' ', '\t', ';', ')'])).filter(|it| !it.is_empty());
    let (name, goal) = match (words.next(), words.next()) {
        (Some(name), Some("minimize")) => (name.to_owned(), Goal::Minimize),
        (Some(name), Some("maximize")) => (name.to_owned(), Goal::Maximize),
        _ => return Ok(None),
    };
    if let Ok(value) = name.parse() {
        return Ok(Some((goal, Shown::Constant(value))));
    }
    let (kind, end) = declaration(flatzinc, &name).ok_or(UNKNOWN)?;
    let rest = flatzinc[end..].split(';').next().unwrap_or_default();
    if kind.contains("float") || kind.replace("..", "").contains('.') {
        return Err(UNKNOWN);
    } else if !kind.starts_with("var") {
        let value = rest.rsplit('=').next().and_then(|value| value.trim().parse().ok());
        return Ok(Some((goal, Shown::Constant(value.ok_or(UNKNOWN)?))));
    } else if !rest.contains("output_var") {
        flatzinc.insert_str(end, " :: output_var ");
    }
    Ok(Some((goal, Shown::Variable(name))))
}

/// The type that `name` is declared with, and where the name ends there.
fn declaration<'a>(flatzinc: &'a str, name: &str) -> Option<(&'a str, usize)> {
    flatzinc.match_indices(name).find_map(|(start, _)| {
        let end = start + name.len();
        let before = flatzinc[..start].trim_end().strip_suffix(':')?;
        let goes_on =
            flatzinc[end..].starts_with(|next: char| next.is_alphanumeric() || next == '_');
        if goes_on {
            return None;
        }
        let kind = before.rsplit(['\n', ';']).next()?.trim();
        let is_declared = kind.starts_with("var") || ["int", "float"].contains(&kind);
        let is_comment = before.rsplit('\n').next()?.contains('%');
        (is_declared && !is_comment && !kind.contains(':')).then_some((kind, end))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> (Found, String) {
        let mut text = text.to_owned();
        (show_objective(&mut text), text)
    }

    #[test]
    fn the_objective_is_marked_once_where_it_is_declared() {
        let text = "% var int: o;\nvar 1..3: o2::o; var 1..9: o:: is_defined_var;\n\
                    solve ::int_search([o],a,b,c)maximize\n o ; % at last\n";
        let (objective, marked) = shown(text);
        assert_eq!(objective, Ok(Some((Goal::Maximize, Shown::Variable("o".to_owned())))));
        assert_eq!(marked, text.replace("9: o", "9: o :: output_var "));
        assert_eq!(shown(&marked).1, marked);
    }

    #[test]
    fn other_goals_need_no_mark() {
        let fixed = Ok(Some((Goal::Minimize, Shown::Constant(-4))));
        assert_eq!(shown("int: c = -4;\nsolve minimize c;").0, fixed);
        assert_eq!(shown("solve minimize -4;").0, fixed);
        assert_eq!(shown("var 1..2: x;\nsolve satisfy;").0, Ok(None));
        assert!(shown("var 0.5..2.0: x;\nsolve minimize x;").0.is_err());
        assert!(shown("solve minimize x[2];").0.is_err());
    }
}
