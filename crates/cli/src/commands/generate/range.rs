//! Ranges as people type them.

use std::error::Error;
use std::ops::Bound;
use std::str::FromStr;

/// Both ends are included, and either may be left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span<T> {
    pub least: Option<T>,
    pub most: Option<T>,
}

impl<T> Span<T> {
    pub fn bounds(self) -> (Bound<T>, Bound<T>) {
        let bound = |end: Option<T>| end.map_or(Bound::Unbounded, Bound::Included);
        (bound(self.least), bound(self.most))
    }
}

/// `5`, `5-7` or `5..7`, or one of the last two with an end left out.
impl<T: FromStr<Err: Error + Send + Sync + 'static> + Ord> FromStr for Span<T> {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let ends = ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark));
        let end =
            |text: &str| Some(text.trim()).filter(|it| !it.is_empty()).map(str::parse).transpose();
        let (least, most) = ends.unwrap_or((text, text));
        match (end(least)?, end(most)?) {
            (None, None) => anyhow::bail!("expected a number, or a range such as 5-7, 5- or -7"),
            (Some(least), Some(most)) if least > most => {
                anyhow::bail!("the lower end must come first")
            }
            (least, most) => Ok(Self { least, most }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_end_may_be_left_out() {
        let (five, seven) = (Some(5_u8), Some(7));
        let cases =
            [("5", five, five), ("5-7", five, seven), ("5..", five, None), ("-7", None, seven)];
        for (text, least, most) in cases {
            assert_eq!(text.parse().ok(), Some(Span { least, most }));
        }
        assert!(["", "-", "7-5", "5-6-7"].iter().all(|text| text.parse::<Span<u8>>().is_err()));
    }
}
