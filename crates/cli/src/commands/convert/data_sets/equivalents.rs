//! `--equivalents`.

use super::cache::ByRules;
use crate::pipeline::{self, Page, Task};
use arcwise::sudoku::formats::Block;
use arcwise::sudoku::{Puzzle, Shuffler};
use arcwise_solve::Closed;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::SeedableRng;

/// However many are asked for, no more than this are held at once.
const BATCH: usize = 1024;

pub(super) struct Equivalents {
    count: usize,
    seed: u64,
    shufflers: ByRules<Option<Shuffler>>,
}

impl Equivalents {
    pub fn new(count: usize, seed: u64) -> Self {
        Self { count, seed, shufflers: ByRules::new(Shuffler::new) }
    }

    /// Has `task` answer the equivalents of each puzzle of `block`.
    pub fn answer(
        &self,
        task: &impl Task,
        block: &Block,
        page: &mut Page<'_>,
    ) -> Result<(), Closed> {
        let Some(shuffler) = &*self.shufflers.get(block.rules()) else {
            let mut names = Vec::from_iter(block.rules().added().iter().map(|it| it.kind().name()));
            names.sort_unstable();
            names.dedup();
            let (shape, names) = (block.rules().shape(), names.join(", "));
            let cause = match shape.is_standard() {
                true => format!("no symmetries are known under the rules {names}"),
                false => format!("no symmetries are known for a {shape} grid"),
            };
            (0..block.len()).for_each(|at| pipeline::reject(task, page, block.line(at), &cause));
            return Ok(());
        };
        let mut batch = block.emptied();
        for index in 0..block.len() {
            let puzzle = block.puzzle(index);
            let solved = |cells: &[u8]| Puzzle::new(block.rules().clone(), cells.to_vec()).ok();
            let (solution, mut rng) = (block.solution(index).and_then(solved), self.rng(&puzzle));
            for number in 1..=self.count {
                // The same draws give the same symmetry.
                let solution = solution.as_ref().map(|it| shuffler.shuffle(it, &mut rng.clone()));
                let solution = solution.map(|solution| solution.cells().to_vec());
                let equivalent = shuffler.shuffle(&puzzle, &mut rng);
                batch.push_changed((block, index), equivalent.givens(), solution);
                if batch.len() == BATCH || (index + 1, number) == (block.len(), self.count) {
                    pipeline::answer(task, &batch, page)?;
                    batch = block.emptied();
                }
            }
        }
        Ok(())
    }

    /// The draws depend on the seed and the puzzle alone, so not on the threads or the shard.
    fn rng(&self, puzzle: &Puzzle) -> ChaCha8Rng {
        const FNV_PRIME: u64 = 0x100_0000_01b3;
        let mix = |hash: u64, &cell: &u8| (hash ^ u64::from(cell)).wrapping_mul(FNV_PRIME);
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed);
        rng.set_stream(puzzle.cells().iter().fold(1, mix));
        rng
    }
}
