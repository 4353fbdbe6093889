//! `arcwise chess`.

use super::small_problem::ProblemOptions;
use crate::exit::Exit;
use crate::output::Output;
use arcwise::chess::{Board, KnightPath, Queens, Square};

/// Solve a chessboard problem
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arcwise chess knight g2 a8")]
pub struct Args {
    #[command(subcommand)]
    problem: Problem,
}

#[derive(clap::Subcommand)]
enum Problem {
    Knight(KnightArgs),
    IsLight(IsLightArgs),
    Queens(QueensArgs),
}

/// Print the fewest moves of a knight, or `unreachable`, then the squares of one shortest path
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arcwise chess knight g2 a8 --map")]
struct KnightArgs {
    /// Where the knight starts, such as g2
    from: Square,
    /// Where it must go
    to: Square,
    /// Ranks on the board; files after z are aa, ab and so on
    #[arg(long, value_name = "N", default_value = "8", value_parser = parse_board)]
    size: Board,
    /// Also draw the distance from FROM to every square
    #[arg(long)]
    map: bool,
    #[command(flatten)]
    options: ProblemOptions,
}

/// Print whether a square is light: true or false
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arcwise chess is-light d3")]
struct IsLightArgs {
    /// The square, such as d3
    square: Square,
    /// Ranks on the board
    #[arg(long, value_name = "N", default_value = "8", value_parser = parse_board)]
    size: Board,
}

/// Place N queens on an NxN board so that none attacks another
#[derive(clap::Args)]
#[command(after_help = "Example:\n  arcwise chess queens 8 --count")]
struct QueensArgs {
    /// How many queens, and ranks
    #[arg(value_name = "N", value_parser = parse_board)]
    board: Board,
    /// Count the placements instead of drawing one
    #[arg(long)]
    count: bool,
    /// Threads for --count [default: all cores]
    #[arg(short, long, value_name = "N", requires = "count")]
    jobs: Option<usize>,
    #[command(flatten)]
    options: ProblemOptions,
}

fn parse_board(text: &str) -> anyhow::Result<Board> {
    Ok(Board::new(text.parse()?)?)
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    match args.problem {
        Problem::Knight(args) => knight(&args),
        Problem::Queens(args) => queens(&args),
        Problem::IsLight(IsLightArgs { square, size }) => {
            Output::print(format!("{}\n", size.check(square)?.is_light()))?;
            Ok(Exit::Success)
        }
    }
}

fn knight(args: &KnightArgs) -> anyhow::Result<Exit> {
    args.options.require_complete("a shortest path")?;
    let path = KnightPath::new(args.size, args.from, args.to)?;
    let map = if args.map { distance_map(args.size, args.from)? } else { String::new() };
    args.options.run(1, |searches| {
        for model in path.models() {
            let moves = model.domains().len() - 1;
            if let Some(solution) = searches.solve(format!("{moves} moves"), model)?.best() {
                let names: Vec<_> = path.squares(solution).iter().map(Square::to_string).collect();
                return Ok(format!("{moves}\n{}\n{map}", names.join(" ")));
            }
        }
        Ok(format!("unreachable\n{map}"))
    })
}

fn queens(args: &QueensArgs) -> anyhow::Result<Exit> {
    let queens = Queens::new(args.board);
    args.options.run(if args.count { 0 } else { 1 }, |searches| {
        if args.count {
            searches.workers = args.jobs.unwrap_or(0);
        }
        let found = searches.solve(format!("{} queens", args.board.size()), queens.model())?;
        Ok(match found.best() {
            _ if args.count => format!("{}\n", found.outcome.solutions),
            Some(solution) => placement(&queens.squares(solution)),
            None => "unsolvable\n".to_owned(),
        })
    })
}

/// The board from the last rank down, as White sees it.
fn placement(queens: &[Square]) -> String {
    let rank = |queen: &Square| {
        let mut marks = vec!["."; queens.len()];
        marks[queen.file] = "Q";
        marks.join(" ") + "\n"
    };
    queens.iter().rev().map(rank).collect()
}

/// An empty line, then the board with its ranks and files named. `-` marks a square out of reach.
fn distance_map(board: Board, from: Square) -> anyhow::Result<String> {
    let distances = board.knight_distances(from)?;
    let distance = |square| distances.get(&square).map_or("-".to_owned(), usize::to_string);
    let line = |label: String, entry: &dyn Fn(usize) -> String| {
        let entries: String = (0..board.size()).map(|file| format!("{:>3}", entry(file))).collect();
        format!("{label:>3} {entries}\n")
    };
    let ranks = (0..board.size())
        .rev()
        .map(|rank| line(format!("{}", rank + 1), &|file| distance(Square::new(file, rank))));
    let files = line(String::new(), &|file| Square::new(file, 0).file_name());
    Ok(format!("\n{}{files}", ranks.collect::<String>()))
}
