//! The one account of the rows: each that was seen is counted, filtered or reported.
//!
//! Blank rows and repeats of the header are no rows. Any stage that drops another row enters it here, and
//! every reason in the account gets a note.

use super::place::Place;

/// `P` says where a row stands: by a line within one piece, or by a place in the input.
#[derive(Clone, Debug, Default)]
pub struct Account<P = Place> {
    pub counted: u64,
    /// A filter read these rows, and left them out.
    pub filtered: u64,
    /// There is at most one entry for each reason.
    pub reported: Vec<Reported<P>>,
}

#[derive(Clone, Debug)]
pub struct Reported<P = Place> {
    pub reason: Reason,
    pub rows: u64,
    pub first: P,
}

/// Why a row is not counted, although the user did not ask for that.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Eq, Ord)]
pub enum Reason {
    Bad,
    Comment,
    /// The filter rejects it, but it lacks cells, so the filter may have read the wrong one.
    ShortAndFiltered,
    NeitherOpenNorClose,
    InLaterTable,
    InOtherArray,
    PageWithoutRecords,
}

impl<P> Account<P> {
    /// `first` is kept only if these are the first rows with this reason.
    pub fn report(&mut self, reason: Reason, rows: u64, first: impl FnOnce() -> P) {
        if rows == 0 {
            return;
        }
        match self.reported.binary_search_by_key(&reason, |known| known.reason) {
            Ok(index) => self.reported[index].rows += rows,
            Err(index) => self.reported.insert(index, Reported { reason, rows, first: first() }),
        }
    }

    /// Adds the account of later rows.
    pub fn add<Q>(&mut self, later: Account<Q>, locate: impl Fn(Q) -> P) {
        self.counted += later.counted;
        self.filtered += later.filtered;
        for Reported { reason, rows, first } in later.reported {
            self.report(reason, rows, || locate(first));
        }
    }

    pub fn reported_as(&self, reason: Reason) -> u64 {
        self.reported.iter().find(|known| known.reason == reason).map_or(0, |known| known.rows)
    }

    pub fn seen(&self) -> u64 {
        self.counted + self.filtered + self.reported.iter().map(|reported| reported.rows).sum::<u64>()
    }
}
