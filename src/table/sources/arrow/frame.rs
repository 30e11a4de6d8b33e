//! A caller's table, of which only the needed columns are fetched.

use std::sync::Arc;

use arrow_array::RecordBatch;

use super::stream::{BatchIterator, BatchStream};
use super::{Batches, LoadArrays};
use crate::table::error::Result;
use crate::table::note::Notes;
use crate::table::sources::{Hints, Table, rows_sampled};

pub type ReadColumns = Arc<dyn Fn(&[usize]) -> BatchIterator + Send + Sync>;

pub fn open(head: &RecordBatch, read: ReadColumns, hints: &Hints, notes: &Notes) -> Result<Table> {
    let rows = head.num_rows().min(rows_sampled(head.num_columns()));
    let sample: Vec<_> = head.columns().iter().map(|array| vec![array.slice(0, rows)]).collect();
    super::open(head.schema(), &sample, Box::new(Frame { read, stream: None }), hints, notes)
}

struct Frame {
    read: ReadColumns,
    stream: Option<BatchStream>,
}

impl Batches for Frame {
    fn next(&mut self, columns: &[usize]) -> Result<Option<LoadArrays>> {
        let stream = self.stream.get_or_insert_with(|| BatchStream::new((self.read)(columns), None));
        stream.next(&Vec::from_iter(0..columns.len()))
    }
}
