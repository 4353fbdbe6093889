//! Writing a race down as it goes, and taking up what an earlier process wrote.

use crate::mismatch::mismatch;
use crate::record::{Header, Record};
use crate::results::Part;
use crate::{ReadError, Results};
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

/// Where the records go.
pub(super) enum Store<'a> {
    Nowhere,
    New(Box<dyn Write + 'a>),
    Resumed(File),
}

pub(super) struct Journal<'a> {
    /// All that has been recorded.
    pub part: Part,
    writer: Option<Box<dyn Write + 'a>>,
}

impl<'a> Journal<'a> {
    /// A file that holds anything but the start of this very race is refused, and left as it is.
    pub fn open(header: Header, store: Store<'a>) -> io::Result<Self> {
        let (writer, earlier): (Option<Box<dyn Write>>, _) = match store {
            Store::Nowhere => (None, None),
            Store::New(writer) => (Some(writer), None),
            Store::Resumed(mut file) => {
                let earlier = take_up(&mut file, &header)?;
                (Some(Box::new(file)), earlier)
            }
        };
        let Some(part) = earlier else {
            let mut journal = Self { part: Part::new("the race", header.clone()), writer };
            return journal.record(Record::Header(Box::new(header))).map(|()| journal);
        };
        let mut journal = Self { part, writer };
        if !journal.part.finished {
            journal.record(Record::Resumed { machine: header.machine, build: header.build })?;
        }
        Ok(journal)
    }

    pub fn record(&mut self, record: Record) -> io::Result<()> {
        if let Some(file) = &mut self.writer {
            let mut line = serde_json::to_vec(&record)?;
            line.push(b'\n');
            file.write_all(&line)?;
            file.flush()?;
        }
        self.part.apply(record);
        Ok(())
    }
}

/// What `file` holds, if anything. It is then ready to be written after its last whole line.
fn take_up(file: &mut File, header: &Header) -> io::Result<Option<Part>> {
    let refusal = |why: String| {
        io::Error::new(io::ErrorKind::InvalidInput, format!("the file to resume {why}"))
    };
    let mut text = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut text)?;
    if text.is_empty() {
        return Ok(None);
    }
    let whole = text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
    let results = Results::read("the race", &text[..whole]).map_err(|error| match error {
        ReadError::NoHeader => refusal("is not a results file".to_owned()),
        other => refusal(format!("cannot be read: {other}")),
    })?;
    let [part] = <[Part; 1]>::try_from(results.parts)
        .map_err(|_| refusal("holds more than one race".to_owned()))?;
    // Reading may change the last digit of a time-out, so ours is read too.
    let header = serde_json::from_slice(&serde_json::to_vec(header)?)?;
    if let Some(why) = difference(&header, &part.header) {
        return Err(refusal(why));
    }
    file.set_len(whole as u64)?;
    file.seek(SeekFrom::End(0))?;
    Ok(Some(part))
}

/// How `saved` is another race than `ours`, as in "it ...".
fn difference(ours: &Header, saved: &Header) -> Option<String> {
    let names = |header: &Header| {
        header.solvers.iter().map(|solver| &*solver.name).collect::<Vec<_>>().join(", ")
    };
    let changed = ours.solvers.iter().zip(&saved.solvers).find(|pair| pair.0 != pair.1);
    mismatch(ours, saved).or_else(|| {
        if saved.shard != ours.shard {
            Some(format!("is shard {}, not {}", saved.shard, ours.shard))
        } else if names(saved) != names(ours) {
            Some(format!("races {}, not {}", names(saved), names(ours)))
        } else if let Some((solver, _)) = changed {
            Some(format!("has another command or version of {}", solver.name))
        } else if saved.options.runs != ours.options.runs {
            Some(format!("has {} runs, not {}", saved.options.runs, ours.options.runs))
        } else {
            let is_same = saved.options.budget_seconds == ours.options.budget_seconds;
            (!is_same).then(|| "has another budget".to_owned())
        }
    })
}
