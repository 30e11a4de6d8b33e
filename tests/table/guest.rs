//! The engine inside another program: threads, progress, cancellation and failing readers.

use std::collections::HashSet;
use std::io::{self, Read};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use most_visited::table::{ErrorKind, Input, Query, Question};

use super::{count, rows};

fn many_spans() -> String {
    (0..200_000).map(|start| format!("{},{}\n", 2 * start, 2 * start + 3)).collect()
}

/// The same span for ever.
struct Endless;

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let rows = b"1,5\n".repeat(buffer.len() / 4);
        (&rows[..]).read(buffer)
    }
}

#[test]
fn one_thread_is_the_callers_own() {
    let threads = Arc::new(Mutex::new(HashSet::new()));
    let seen = threads.clone();
    let query = Query::spans().threads(1).cancel_if(move || {
        seen.lock().unwrap().insert(thread::current().id());
        false
    });
    let alone = rows(&count(query, &many_spans()), Question::summary());
    assert_eq!(*threads.lock().unwrap(), HashSet::from([thread::current().id()]));
    assert_eq!(rows(&count(Query::spans().threads(5), &many_spans()), Question::summary()), alone);
}

#[test]
fn progress_ends_at_the_size_of_the_input() {
    let latest = Arc::new(AtomicU64::new(0));
    let told = latest.clone();
    let text = many_spans();
    count(Query::spans().on_progress(move |done, _| told.store(done, Ordering::Relaxed)), &text);
    assert_eq!(latest.load(Ordering::Relaxed), text.len() as u64);
}

#[test]
fn an_endless_count_can_be_cancelled() {
    let done = Arc::new(AtomicU64::new(0));
    let told = done.clone();
    let query = Query::spans()
        .on_progress(move |bytes, _| told.store(bytes, Ordering::Relaxed))
        .cancel_if(move || done.load(Ordering::Relaxed) > 4 << 20);
    let reader = io::BufReader::new(Endless);
    assert_eq!(query.count([Input::reader(reader)]).unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn the_rows_of_an_answer_can_be_cancelled() {
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let asked = is_cancelled.clone();
    let counts = count(Query::spans().cancel_if(move || asked.load(Ordering::Relaxed)), &many_spans());
    let answer = counts.answer(&Question::runs()).unwrap();
    is_cancelled.store(true, Ordering::Relaxed);
    assert_eq!(answer.to_strings().unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn a_failing_reader_gives_its_own_kind_of_error() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::ConnectionReset.into())
        }
    }
    let reader = io::Cursor::new(many_spans()).chain(Failing);
    let error = Query::spans().count([Input::reader(reader)]).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io(io::ErrorKind::ConnectionReset));
}

#[test]
fn counts_answer_on_several_threads_at_once() {
    let counts = count(Query::spans(), &many_spans());
    thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(rows(&counts, Question::summary()), "0,400001,1.499996,1,1,2,2,2,2"));
        }
    });
}
