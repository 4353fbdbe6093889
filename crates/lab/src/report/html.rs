//! A report as one page that needs no other file. Its only script sorts the instances.

use super::tables::{Align, Table};
use super::{Chart, Report};
use crate::text::grouped;

const STYLE: &str = include_str!("page.css");

const SCRIPT: &str = include_str!("sort.js");
/// A page stays small however many puzzles there were.
const MOST_INSTANCE_ROWS: usize = 5_000;

const SPEED_LEGEND: &str = "\
<dt>ratio</dt><dd>Time as a multiple of the fastest solver's, <i>over</i> the puzzles that both \
attempted. A time-out makes it a bound (≥, ≤), and ≈ marks an estimate.</dd>
<dt>spread</dt><dd>The standard deviation between runs.</dd>
<dt>process</dt><dd>An external program, timed from start to exit. Its time for a single puzzle \
is unknown.</dd>
<dt>PAR-2</dt><dd>The mean time for a puzzle, with twice the limit for each time-out.</dd>
";

const RANKING_LEGEND: &str = "\
<dt>proved</dt><dd>Shown to be optimal or unsatisfiable or, with no objective, solved.</dd>
<dt>feasible</dt><dd>With a solution, and no proof.</dd>
<dt>score</dt><dd>The MiniZinc Challenge's. Each pair of solvers has a point on each instance, which \
goes to the better answer. Two proofs share it by their times.</dd>
<dt>virtual best</dt><dd>The best solver on each instance.</dd>
<dt>first, best</dt><dd>When the first solution came, and when the best.</dd>
";

const SUITE_LEGEND: &str = "\
<dt>PAR-2</dt><dd>The mean time, with twice the limit for each instance that is not proved.</dd>
<dt>compiling</dt><dd>What MiniZinc took to make FlatZinc for the solver. It is in no other time.</dd>
";

impl Report {
    /// The tables, notes and charts as one self-contained HTML page.
    pub fn to_html(&self) -> String {
        let title = escape(&self.title());
        let [options, machines] = self.conditions().map(|line| escape(&line));
        let notes: String = self
            .notes
            .iter()
            .map(|note| {
                format!("<li class=\"{}\">{}</li>\n", note.heading(), escape(&note.message))
            })
            .collect();
        let tables: String = self.summary().iter().map(summary_section).collect();
        let instances = self.instance_section().unwrap_or_default();
        let scripts = if instances.is_empty() { "" } else { "; script-src 'unsafe-inline'" };
        let legend = match (self.is_suite(), &self.ranking) {
            (true, _) => [RANKING_LEGEND, SUITE_LEGEND].concat(),
            (false, Some(_)) => [SPEED_LEGEND, RANKING_LEGEND].concat(),
            (false, None) => SPEED_LEGEND.to_owned(),
        };
        let figure = |svg: String| format!("<figure>{svg}</figure>\n");
        let [throughput, cactus] = [Chart::Throughput, Chart::Cactus]
            .map(|chart| self.to_svg(chart).map(figure).unwrap_or_default());
        let throughput = if self.is_suite() { "" } else { &throughput };
        let objectives: String = self.objectives().into_iter().map(figure).collect();
        let objectives = match objectives.is_empty() {
            true => objectives,
            false => format!("<div class=\"pairs\">\n{objectives}</div>\n"),
        };
        let scatters: String = self.scatters().into_iter().map(figure).collect();
        format!(
            "<!DOCTYPE html>
<html lang=\"en\">
<head>
<meta charset=\"utf-8\">
<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">
<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'{scripts}\">
<title>{title}</title>
<style>\n{STYLE}</style>
</head>
<body>
<header><h1>{title}</h1><p>{options}</p><p>{machines}</p></header>
<main>
<ul>\n{notes}</ul>
{tables}{instances}{throughput}{cactus}<div class=\"pairs\">\n{scatters}</div>
{objectives}</main>
<footer>\n<dl>\n{legend}</dl>\n</footer>
</body>
</html>
"
        )
    }

    /// Rows with no names are shown only if they are asked for.
    fn instance_section(&self) -> Option<String> {
        let total: usize = self.series.iter().map(|series| series.reached().count()).sum();
        if total == 0 || !self.is_by_instance && self.names.runs().next().is_none() {
            return None;
        }
        let (instances, keys) = self.instance_table(MOST_INSTANCE_ROWS);
        let mut title = instances.title.clone();
        if total > MOST_INSTANCE_ROWS {
            title +=
                &format!(": the first {} rows of {}", grouped(MOST_INSTANCE_ROWS), grouped(total));
        }
        let table = table(&instances, Some(&keys));
        Some(format!(
            "<section class=\"instances\"><h2>{title}</h2>\n<div>{table}</div>\n<script>\n{SCRIPT}</script></section>\n"
        ))
    }
}

fn summary_section(summary: &Table) -> String {
    format!("<section><h2>{}</h2>\n{}</section>\n", summary.title, table(summary, None))
}

/// With `keys`, the numbers that the cells stand for, it can be sorted.
fn table(table: &Table, keys: Option<&[Vec<Option<f64>>]>) -> String {
    let class = |column: usize| match table.columns[column].1 {
        Align::Right => " class=\"figure\"",
        Align::Left => "",
    };
    let head = table.columns.iter().enumerate().map(|(column, (name, _))| match keys {
        Some(_) => format!("<th{}><button>{}</button></th>", class(column), escape(name)),
        None => format!("<th{}>{}</th>", class(column), escape(name)),
    });
    let body = table.rows.iter().enumerate().map(|(row, cells)| {
        let cells = cells.iter().enumerate().map(|(column, cell)| {
            let key = keys.and_then(|keys| keys[row][column]);
            let key = key.map(|key| format!(" data-key=\"{key:e}\"")).unwrap_or_default();
            format!("<td{}{key}>{}</td>", class(column), escape(cell))
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    });
    let (head, body): (String, String) = (head.collect(), body.collect());
    format!("<table><thead><tr>{head}</tr>\n</thead><tbody>\n{body}</tbody></table>")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
