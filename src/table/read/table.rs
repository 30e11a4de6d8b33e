//! Reads one table: its pieces are decoded, bound and counted on every core.

use std::sync::{Arc, Mutex, RwLock};

use anyhow::{Result, bail, ensure};

use super::ledger::Ledger;
use super::{Reader, Sink, words};
use crate::parallel::{in_turns, lock};
use crate::table::axis::{Conventions, Domain};
use crate::table::bind::{Binder, Bound, Dictionary, Memo};
use crate::table::note::Notes;
use crate::table::sources::{Cells, Decode, Table};

/// What a worker keeps from piece to piece.
#[derive(Default)]
pub struct Piece {
    pub cells: Cells,
    /// The conventions under which it was bound.
    pub conventions: Conventions,
    pub bound: Bound,
    pub memo: Memo,
    /// The number of the group and of the member in each row.
    pub names: [Vec<u32>; 2],
    /// The rows that the filter, and the layout, left out.
    pub left_out: [usize; 2],
}

impl Reader<'_> {
    /// `earlier` is what the inputs before it have settled for the whole line.
    pub(super) fn read_table<'r, S: Sink>(
        &'r self,
        input: usize,
        (head, mut source): Table,
        earlier: Conventions,
        notes: Notes,
        sink: &'r S,
    ) -> Result<Ledger<'r, S>> {
        let binder = Arc::new(Binder::new(head, self.request, &notes)?);
        let given = &self.request.hints.spelling;
        let mut conventions = binder.first_lessons(Conventions {
            mark: given.mark,
            has_offsets: earlier.has_offsets,
            ..Conventions::default()
        });
        if let (Some(own), Some(others)) = (conventions.domain, earlier.domain)
            && own != others
        {
            bail!(
                "its positions are {}, but those before it are {}",
                words::domain(own),
                words::domain(others)
            );
        }
        conventions.domain = conventions.domain.or(earlier.domain);
        ensure!(
            given.zone.is_none()
                || given.format.is_some()
                || conventions.domain.is_none_or(|domain| domain == Domain::Calendar),
            "--tz is for times with dates, and this file has none; leave it out, or give --time-format %s for epoch seconds"
        );

        let mut wanted = binder.wanted();
        if S::WANTS_EVERY_COLUMN {
            let others: Vec<usize> =
                (0..binder.head.width).filter(|column| !wanted.contains(column)).collect();
            wanted.extend(others);
        }
        sink.begin_input(conventions);
        let mut ledger = Ledger::new(self, binder.clone(), input, conventions, notes, sink);
        let latest = Mutex::new(conventions);
        let fetch = |piece: &mut Piece| {
            piece.cells.reset(&wanted);
            source.next(&wanted, &mut piece.cells)
        };
        let prepare = |decode: Decode, piece: &mut Piece| {
            decode(&mut piece.cells)?;
            piece.cells.seal();
            piece.left_out = binder.select(&mut piece.cells);
            let conventions = *lock(&latest);
            self.bind(&binder, conventions, piece);
            Ok(())
        };
        let take_turn =
            |piece: &mut Piece| ledger.take_turn(piece).inspect(|_| *lock(&latest) = ledger.conventions);
        in_turns(0, fetch, prepare, take_turn, |worker, piece| sink.add(worker, &piece.bound.batch))?;
        Ok(ledger)
    }

    pub(super) fn bind(&self, binder: &Binder, conventions: Conventions, piece: &mut Piece) {
        piece.conventions = conventions;
        binder.bind(&piece.cells, conventions, &mut piece.memo, &mut piece.bound);
        for ((dictionary, columns), numbers) in self.dictionaries(binder).into_iter().zip(&mut piece.names) {
            numbers.clear();
            if !columns.is_empty() {
                dictionary.read().expect("no thread panics").look_up(&piece.cells, columns, numbers);
            }
        }
    }

    pub(super) fn dictionaries<'b>(
        &'b self,
        binder: &'b Binder,
    ) -> [(&'b RwLock<Dictionary>, &'b [usize]); 2] {
        [(&self.groups, &binder.groups), (&self.members, binder.member.as_slice())]
    }
}
