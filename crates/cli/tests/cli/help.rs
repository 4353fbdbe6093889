use crate::support::*;

/// Every command that the parser knows, taken from a completion script and so not from the groups.
fn commands() -> Vec<String> {
    let script = arcwise(&["completions", "bash"], "").out;
    let cases = script.lines().filter_map(|line| line.trim().strip_prefix("arcwise,"));
    let names = cases.map(|case| case.trim_end_matches(')').to_owned());
    let mut names: Vec<_> = names.filter(|name| name != "help").collect();
    names.sort();
    assert!(names.iter().any(|name| name == "exact-cover"), "{script}");
    names
}

#[test]
fn every_command_is_in_exactly_one_group() {
    let help = arcwise(&["--help"], "").out;
    let sections = help.split("\n\n").filter_map(|section| section.split_once(":\n"));
    let groups: Vec<_> = sections.take_while(|(heading, _)| *heading != "Options").collect();
    assert!(groups.len() > 1, "{help}");
    let rows = groups.iter().flat_map(|(_, rows)| rows.lines());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
    let mut listed: Vec<_> = names.filter(|name| !name.is_empty()).collect();
    listed.sort_unstable();
    assert_eq!(listed, commands());
}

#[test]
fn every_way_of_asking_gives_the_same_help() {
    let help = arcwise(&["--help"], "").out;
    assert_eq!(arcwise(&["-h"], "").out, help);
    assert_eq!(arcwise(&["help"], "").out, help);
    assert_eq!(arcwise(&[], "").err, help);
}

#[test]
fn the_help_of_every_command_has_an_example() {
    for command in commands() {
        assert!(arcwise(&[&command, "--help"], "").out.contains("Example"), "{command}");
    }
}
