//! Compact table: a bit for each row that is still possible.

use super::column::Column;
use super::{diagram, pair};
use crate::bits::bits;
use crate::engine::{
    Builder, Cost, Memory, RunStatus, StatefulPropagator, Trailed, TrailedArray, UntrailedArray,
    Wake,
};
use arcwise_core::engine::SearchStore;
use arcwise_core::{Conflict, Var};

/// A row set for each value is quadratic. Past this many words (8 MiB), a trie takes over.
const MOST_SUPPORT_WORDS: usize = 1 << 20;

/// `scope` has no repeats, and `rows` are ascending and distinct.
pub(super) fn post<'a>(
    builder: &mut Builder,
    scope: &[Var],
    rows: impl Iterator<Item = &'a [i64]>,
) -> Result<(), Conflict> {
    let store = &builder.store;
    let rows: Vec<&[i64]> = rows
        .filter(|row| scope.iter().zip(*row).all(|(&var, &value)| store.contains(var, value)))
        .collect();
    if let [first, second] = *scope
        && pair::fits(store, [first, second])
    {
        pair::post(builder, [first, second], rows.iter().map(|row| [row[0], row[1]]));
        return Ok(());
    }
    let columns = (scope.iter().enumerate())
        .map(|(index, &var)| Column::new(builder, var, rows.iter().map(|row| row[index])))
        .collect::<Result<Vec<_>, _>>()?;
    let values: usize = scope.iter().map(|&var| builder.store.size(var) as usize).sum();
    if values.saturating_mul(rows.len().div_ceil(64)) > MOST_SUPPORT_WORDS {
        diagram::post_trie(builder, columns, &rows);
    } else {
        let propagator = CompactTable::new(builder, columns, &rows);
        let size = propagator.supports.len();
        builder.add_sized(
            propagator,
            size,
            Cost::High,
            scope.iter().map(|&var| (var, Wake::AnyChange)),
        );
    }
    Ok(())
}

struct CompactTable {
    /// Each column, with the number of the support of the value at each place.
    columns: Vec<(Column, Vec<u32>)>,
    word_count: usize,
    /// For each value, `word_count` words: the rows that hold it.
    supports: Vec<u64>,
    /// The rows that are still possible.
    live_rows: TrailedArray,
    /// How many words of `live_rows` are not zero.
    live_count: Trailed,
    /// The numbers of the words, those that are not zero first.
    live_words: UntrailedArray,
    /// For each value, the word in which a row for it was last found.
    residues: UntrailedArray,
}

impl CompactTable {
    fn new(builder: &mut Builder, columns: Vec<Column>, rows: &[&[i64]]) -> Self {
        let word_count = rows.len().div_ceil(64);
        let mut supports = Vec::new();
        let mut number_column = |(index, column): (usize, Column)| {
            let mut numbers = vec![0; column.place(builder.store.max(column.var)) + 1];
            for value in builder.store.values(column.var) {
                numbers[column.place(value)] = (supports.len() / word_count) as u32;
                supports.resize(supports.len() + word_count, 0);
            }
            for (row, values) in rows.iter().enumerate() {
                let number = numbers[column.place(values[index])] as usize;
                supports[number * word_count + row / 64] |= 1 << (row % 64);
            }
            (column, numbers)
        };
        let columns = columns.into_iter().enumerate().map(&mut number_column).collect();
        let memory = &mut builder.memory;
        memory.reserve_scratch(word_count);
        Self {
            columns,
            word_count,
            live_rows: memory
                .new_trailed_array(rows.chunks(64).map(|rows| u64::MAX >> (64 - rows.len()))),
            live_count: memory.new_trailed(word_count as u64),
            live_words: memory.new_untrailed(0..word_count as u32),
            residues: memory.new_untrailed(std::iter::repeat_n(0, supports.len() / word_count)),
            supports,
        }
    }

    #[inline]
    fn support(&self, number: u32) -> &[u64] {
        &self.supports[number as usize * self.word_count..][..self.word_count]
    }

    /// Drops the rows whose value in this column has gone. Returns whether any value had.
    fn drop_rows(&self, index: usize, store: &SearchStore, memory: &mut Memory) -> bool {
        let (column, numbers) = &self.columns[index];
        let lost: u32 = (column.words(store).enumerate())
            .map(|(word, now)| memory.get(column.seen.at(word)) ^ now)
            .filter(|&lost| lost != 0)
            .map(u64::count_ones)
            .sum();
        if lost == 0 {
            return false;
        }
        // Gather the rows of the values that went or of those that stay, whichever are fewer.
        let gathers_lost = u64::from(lost) < store.size(column.var);
        let mut count = memory.get(self.live_count) as usize;
        memory.scratch[..count].fill(0);
        for (word, now) in column.words(store).enumerate() {
            let before = memory.get(column.seen.at(word));
            memory.set(column.seen.at(word), now);
            for bit in bits(if gathers_lost { before ^ now } else { now }) {
                let support = self.support(numbers[word * 64 + bit]);
                let live = &memory.untrailed[self.live_words][..count];
                for (gathered, &live) in memory.scratch.iter_mut().zip(live) {
                    *gathered |= support[live as usize];
                }
            }
        }
        let flip = if gathers_lost { u64::MAX } else { 0 };
        for position in (0..count).rev() {
            let word = self.live_rows.at(memory.untrailed[self.live_words][position] as usize);
            let rows = memory.get(word) & (memory.scratch[position] ^ flip);
            memory.set(word, rows);
            if rows == 0 {
                count -= 1;
                memory.untrailed[self.live_words].swap(position, count);
            }
        }
        memory.set(self.live_count, count as u64);
        true
    }

    #[inline]
    fn has_row(&self, number: u32, memory: &mut Memory) -> bool {
        let support = self.support(number);
        let meets =
            |word: u32| support[word as usize] & memory.get(self.live_rows.at(word as usize)) != 0;
        if meets(memory.untrailed[self.residues][number as usize]) {
            return true;
        }
        let live = &memory.untrailed[self.live_words][..memory.get(self.live_count) as usize];
        let Some(&word) = live.iter().find(|&&word| meets(word)) else { return false };
        memory.untrailed[self.residues][number as usize] = word;
        true
    }

    fn drop_values(
        &self,
        index: usize,
        store: &mut SearchStore,
        memory: &mut Memory,
    ) -> Result<(), Conflict> {
        let (column, numbers) = &self.columns[index];
        for (word, &start) in column.starts.iter().enumerate() {
            let seen = memory.get(column.seen.at(word));
            let unsupported =
                bits(seen).filter(|bit| !self.has_row(numbers[word * 64 + bit], memory));
            let unsupported = unsupported.fold(0, |all, bit| all | 1 << bit);
            if unsupported != 0 {
                store.remove_window(column.var, start, unsupported)?;
                memory.set(column.seen.at(word), seen ^ unsupported);
            }
        }
        Ok(())
    }
}

impl StatefulPropagator for CompactTable {
    fn run(&self, store: &mut SearchStore, memory: &mut Memory) -> Result<RunStatus, Conflict> {
        let (mut changed, mut last_changed) = (0, 0);
        for index in 0..self.columns.len() {
            if self.drop_rows(index, store, memory) {
                (changed, last_changed) = (changed + 1, index);
            }
        }
        if memory.get(self.live_count) == 0 {
            return Err(Conflict);
        }
        let mut open = 0;
        for (index, (column, _)) in self.columns.iter().enumerate() {
            // A column's values can only lose their rows through another column.
            if changed > usize::from(index == last_changed) && store.value(column.var).is_none() {
                self.drop_values(index, store, memory)?;
            }
            open += usize::from(store.value(column.var).is_none());
        }
        Ok(if open <= 1 { RunStatus::Entailed } else { RunStatus::Fixpoint })
    }
}
