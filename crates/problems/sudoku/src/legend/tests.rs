use crate::{Argument, Cell, Rule, Rules, Shape};
use arcwise_core::Predicate;

fn row(row: usize) -> [Cell; 2] {
    [Cell::new(row, 0), Cell::new(row, 1)]
}

fn on_row(kind: &str, number: usize) -> Rule {
    Rule::new(kind).unwrap().with_cells(row(number))
}

fn rules(added: impl IntoIterator<Item = Rule>) -> Rules {
    let mut rules = Rules::new(Shape::CLASSIC);
    added.into_iter().for_each(|rule| rules.add(rule).unwrap());
    rules
}

/// Each entry with its tag, and then each tag with its cell.
fn lines(rules: &Rules) -> Vec<String> {
    let legend = rules.legend();
    let entries = legend.entries.iter().map(|entry| match &entry.tag {
        Some(tag) => format!("({tag}) {}", entry.text),
        None => entry.text.clone(),
    });
    entries.chain(legend.tags.iter().map(|(cell, tag)| format!("{cell} {tag}"))).collect()
}

#[test]
fn lines_that_look_alike_but_differ_get_letters() {
    let whisper = |number| on_row("whisper", number);
    let five = "Whisper: Neighbours on the line differ by at least 5.";
    let same = [whisper(0), whisper(1).with_number("difference", 5)];
    assert_eq!(lines(&rules(same)), [five]);
    let mixed = rules([whisper(0), whisper(1).with_number("difference", 4), whisper(2)]);
    let texts = [format!("(a) {five}"), format!("(b) {}", five.replace('5', "4"))];
    assert_eq!(lines(&mixed), [&texts[0], &texts[1], "r1c1 a", "r2c1 b", "r3c1 a"]);
}

#[test]
fn numbers_that_the_marks_show_share_an_entry() {
    let cages = [0, 1].map(|at| on_row("killer-cage", at).with_number("sum", 10 + at as i64));
    let rules = rules(cages);
    assert_eq!(lines(&rules), ["Killer cage: The cells differ, and add up to N."]);
    assert_eq!(rules.legend().entries[0].sample[0].label(), Some("N"));
}

#[test]
fn weights_come_with_their_cells() {
    let sum =
        on_row("sum", 0).with_number("sum", 2).with("weights", Argument::Numbers(vec![2, -1]));
    let entry = &lines(&rules([sum]))[0];
    assert!(entry.ends_with("[weights: 2 -1; cells: r1c1 r1c2]"), "{entry}");
}

#[test]
fn each_pair_of_clones_has_its_own_letter() {
    let sets = |rows: [usize; 2]| Argument::Sets(rows.map(|at| row(at).to_vec()).to_vec());
    let clones = [[0, 4], [1, 8]].map(|rows| Rule::new("clone").unwrap().with("sets", sets(rows)));
    let lines = lines(&rules(clones));
    assert!(lines[1].ends_with("[sets: r2c1 r2c2 | r9c1 r9c2]"), "{lines:?}");
    assert_eq!(lines[2..], ["r1c1 a", "r2c1 b", "r5c1 a", "r9c1 b"]);
}

#[test]
fn a_constraint_of_the_user_is_named() {
    let mut rules = rules([]);
    assert!(lines(&rules).is_empty());
    let scope = row(3).map(|cell| Shape::CLASSIC.var(cell));
    rules.add_constraint("product 24", Predicate::new(scope, |x| x[0] * x[1] == 24)).unwrap();
    assert_eq!(lines(&rules), ["(a) product 24: a rule of the setter's own.", "r4c1 a"]);
}

#[cfg(feature = "scripting")]
#[test]
fn an_expression_is_quoted() {
    let rule = on_row("each-pair", 0).with("each_pair", Argument::Text("a  <\nb".into()));
    let lines = lines(&rules([rule]));
    assert!(lines[0].ends_with("[each_pair: a < b]") && lines[1] == "r1c1 a", "{lines:?}");
}

#[test]
fn letters_do_not_run_out() {
    assert_eq!([0, 25, 26, 27, 702].map(super::letters), ["a", "z", "aa", "ab", "aaa"]);
}

#[test]
fn an_unusual_grid_says_what_its_values_are() {
    let shape = Shape::rectangle(2, 3).unwrap().without_lines().with_values(0..=4).unwrap();
    assert_eq!(
        lines(&Rules::new(shape)),
        ["The values are 0 to 4. They may repeat in a row or column."]
    );
}

#[test]
fn an_offset_is_named_only_if_there_is_one() {
    let count =
        || Rule::new("region-count").unwrap().with("counter", Argument::Cells(row(0)[..1].into()));
    let text = |rule| lines(&rules([Rule::new("find-regions").unwrap(), rule])).concat();
    assert!(text(count()).contains("The counter is how many"));
    assert!(text(count().with_number("offset", 1)).contains("The counter, plus 1, is how many"));
}
