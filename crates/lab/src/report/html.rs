//! A report as one page that needs no other file and runs no script.

use super::tables::{Align, Table};
use super::{Chart, Report};

const STYLE: &str = include_str!("page.css");

const LEGEND: &str = "\
<dl>
<dt>ratio</dt><dd>Time as a multiple of the fastest solver's, <i>over</i> the puzzles that both \
attempted. A time-out makes it a bound (≥, ≤), and ≈ marks an estimate.</dd>
<dt>spread</dt><dd>The standard deviation between runs.</dd>
<dt>process</dt><dd>An external program, timed from start to exit. Its time for a single puzzle \
is unknown.</dd>
<dt>PAR-2</dt><dd>The mean time for a puzzle, with twice the limit for each time-out.</dd>
</dl>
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
        let tables: String = self.tables().iter().map(table).collect();
        let figure = |svg: String| format!("<figure>{svg}</figure>\n");
        let [throughput, cactus] = [Chart::Throughput, Chart::Cactus]
            .map(|chart| self.to_svg(chart).map(figure).unwrap_or_default());
        let scatters: String = self.scatters().into_iter().map(figure).collect();
        format!(
            "<!DOCTYPE html>
<html lang=\"en\">
<head>
<meta charset=\"utf-8\">
<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">
<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">
<title>{title}</title>
<style>\n{STYLE}</style>
</head>
<body>
<header><h1>{title}</h1><p>{options}</p><p>{machines}</p></header>
<main>
<ul>\n{notes}</ul>
{tables}{throughput}{cactus}<div class=\"pairs\">\n{scatters}</div>
</main>
<footer>\n{LEGEND}</footer>
</body>
</html>
"
        )
    }
}

fn table(table: &Table) -> String {
    let row = |tag: &str, cells: &mut dyn Iterator<Item = &str>| {
        let cells = cells.zip(&table.columns).map(|(cell, column)| {
            let class = if column.1 == Align::Right { " class=\"figure\"" } else { "" };
            format!("<{tag}{class}>{}</{tag}>", escape(cell))
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let head = row("th", &mut table.columns.iter().map(|column| column.0));
    let body: String =
        table.rows.iter().map(|cells| row("td", &mut cells.iter().map(String::as_str))).collect();
    let title = table.title;
    format!(
        "<section><h2>{title}</h2>\n<table><thead>{head}</thead><tbody>\n{body}</tbody></table></section>\n"
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
