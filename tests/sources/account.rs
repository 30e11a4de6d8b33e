//! However a table is damaged, each of its rows is counted, filtered or reported.

use std::sync::Arc;

use fastrand::Rng;
use most_visited::table::arrow_array::{ArrayRef, RecordBatch, StringArray};
use most_visited::table::{Condition, Counts, ErrorKind, Input, NoteKind, Query, Question};
use parquet::arrow::ArrowWriter;

use crate::books::{ods_of_rows, xlsb, xlsx_of_rows};

const HEADER: [&str; 4] = ["who", "team", "start", "end"];
const START: usize = 2;

type Rows = [Vec<String>];

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// Its rows can be blank, or have more or fewer cells than the header.
    Lines,
    Sheet,
    /// Every row has the same fields.
    Records,
}

struct Source {
    name: &'static str,
    shape: Shape,
    write: fn(&Rows) -> Input,
}

const SOURCES: [Source; 9] = [
    Source { name: "csv", shape: Shape::Lines, write: |rows| text(rows, ",") },
    Source { name: "tsv", shape: Shape::Lines, write: |rows| text(rows, "\t") },
    Source { name: "xlsx", shape: Shape::Sheet, write: |rows| Input::bytes(xlsx_of_rows(rows)) },
    Source { name: "xlsb", shape: Shape::Sheet, write: |rows| Input::bytes(xlsb(rows)) },
    Source { name: "ods", shape: Shape::Sheet, write: |rows| Input::bytes(ods_of_rows(rows)) },
    Source { name: "jsonl", shape: Shape::Records, write: |rows| Input::bytes(objects(rows).join("\n")) },
    Source {
        name: "json",
        shape: Shape::Records,
        write: |rows| Input::bytes(format!("{{\"rows\": [{}]}}", objects(rows).join(","))),
    },
    Source { name: "arrow", shape: Shape::Records, write: |rows| Input::batch(batch(rows)) },
    Source { name: "parquet", shape: Shape::Records, write: parquet },
];

fn text(rows: &Rows, separator: &str) -> Input {
    Input::bytes(rows.iter().map(|row| row.join(separator) + "\n").collect::<String>())
}

fn objects(rows: &Rows) -> Vec<String> {
    let object = |row: &Vec<String>| {
        let filled = HEADER.iter().zip(row).filter(|(_, cell)| !cell.is_empty());
        let fields: Vec<String> = filled.map(|(key, cell)| format!("{key:?}: {cell:?}")).collect();
        format!("{{{}}}", fields.join(", "))
    };
    rows[1..].iter().map(object).collect()
}

fn batch(rows: &Rows) -> RecordBatch {
    let column = |index: usize| -> ArrayRef {
        Arc::new(StringArray::from_iter_values(rows[1..].iter().map(|row| &row[index])))
    };
    RecordBatch::try_from_iter((0..HEADER.len()).map(|index| (HEADER[index], column(index)))).unwrap()
}

fn parquet(rows: &Rows) -> Input {
    let batch = batch(rows);
    let mut writer = ArrowWriter::try_new(Vec::new(), batch.schema(), None).unwrap();
    writer.write(&batch).unwrap();
    Input::bytes(writer.into_inner().unwrap())
}

/// A table whose rows each have a start of their own, so that the runs show which were counted.
#[derive(Default)]
struct Damaged {
    rows: Vec<Vec<String>>,
    counted_starts: Vec<String>,
    lost: u64,
}

fn damaged_table(shape: Shape, rng: &mut Rng) -> Damaged {
    let header = HEADER.map(String::from).to_vec();
    let mut table = Damaged { rows: vec![header.clone()], ..Damaged::default() };
    let length = rng.usize(8..40);
    for index in 0..length {
        let start = (2 * index).to_string();
        let mut row = vec![format!("p{index}"), "kept".into(), start.clone(), (2 * index + 1).to_string()];
        // The first rows and the last are sound, so that the shape of the table is not in doubt.
        let damage = if index < 4 || index == length - 1 { 0 } else { rng.u8(..12) };
        if shape != Shape::Records && index > 0 && rng.u8(..6) == 0 {
            table.rows.push(if rng.bool() { Vec::new() } else { header.clone() });
        }
        let mut is_lost = true;
        match damage {
            1 => row[START] = "soon".into(),
            2 => row[START..].fill(String::new()),
            3 => row.swap(START, START + 1),
            4 if shape == Shape::Lines => row.insert(1, "Jr".into()),
            5 if shape == Shape::Lines => row.truncate(rng.usize(1..4)),
            6 if shape == Shape::Lines => row = vec![format!("#{index}"), "kept".into(), start.clone()],
            _ => is_lost = false,
        }
        match damage {
            7 => row[0].insert(0, '#'),
            8 => row[1] = "other".into(),
            _ => {}
        }
        if is_lost {
            table.lost += 1;
        } else if row[1] == "kept" {
            table.counted_starts.push(start);
        }
        table.rows.push(row);
    }
    table
}

/// A note on rows that were passed over gives their number first.
fn reported(counts: &Counts) -> u64 {
    let mut rows = 0;
    for note in counts.notes().iter().filter(|note| note.kind() == NoteKind::PassedOver) {
        rows += note.to_string().split(' ').find_map(|word| word.parse::<u64>().ok()).unwrap();
    }
    rows
}

#[test]
fn every_row_is_counted_filtered_or_reported() {
    let mut rng = Rng::with_seed(18);
    let query = Query::spans().filter(Condition::equals("team", "kept"));
    for Source { name, shape, write } in SOURCES {
        for _ in 0..40 {
            let Damaged { rows, counted_starts, lost } = damaged_table(shape, &mut rng);
            let counts = query.clone().skip_bad(true).count([write(&rows)]);
            let counts = counts.unwrap_or_else(|error| panic!("{name}: {error} in {rows:?}"));
            let runs = counts.answer(&Question::runs()).unwrap().to_strings().unwrap();
            let starts: Vec<String> = runs.into_iter().map(|run| run[0].clone()).collect();
            assert_eq!(starts, counted_starts, "{name}: {rows:?}");
            assert_eq!(reported(&counts), lost, "{name}: {:?} in {rows:?}", counts.notes());

            match query.count([write(&rows)]) {
                Ok(counts) => assert_eq!(reported(&counts), lost, "{name}: {rows:?}"),
                Err(error) => assert!(lost > 0 && error.kind() == ErrorKind::BadRow, "{name}: {error}"),
            }
        }
    }
}
