//! The engine's counts, and their answers as tables, pictures and text.

use std::sync::Arc;

use arrow_schema::FieldRef;
use most_visited::table::{self, Answer, Note, NoteKind};
use pyo3::prelude::*;

use crate::Error;
use crate::capsule::Table;
use crate::columns::into_table;
use crate::frame::{Source, first_batch};
use crate::keywords::{Keywords, exception};
use crate::settings::{self, Asked, Setting};
use crate::waiting::{is_cancelled, wait_for};

/// The text of each note, and whether it deserves a warning.
type Notes = Vec<(String, bool)>;

#[pyclass(frozen, module = "most_visited._core")]
pub struct Counts {
    counts: Arc<table::Counts>,
    /// The column whose type the positions of an answer get.
    position_field: Option<FieldRef>,
}

#[pymethods]
impl Counts {
    /// `like` exports a column that stands in for that of the positions.
    #[new]
    #[pyo3(signature = (rows, sources, settings, genome = None, like = None))]
    fn new(
        py: Python<'_>,
        rows: &str,
        sources: Vec<Py<Source>>,
        settings: Vec<Setting>,
        genome: Option<Py<Source>>,
        like: Option<Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let query = settings::query(rows, settings, genome.map(|sizes| sizes.get().0.clone()))?;
        let inputs: Vec<_> = sources.iter().map(|source| source.get().0.clone()).collect();
        let counts = wait_for(py, move || query.cancel_if(is_cancelled).count(inputs))?;
        let counts = counts.map_err(|error| exception(&error))?;
        let position_field = match like {
            Some(like) => first_batch(&like)?.schema().fields().first().cloned(),
            None => counts.position_field().cloned(),
        };
        Ok(Self { counts: Arc::new(counts), position_field })
    }

    fn notes(&self) -> Notes {
        worded(self.counts.notes())
    }

    fn position_column(&self) -> Option<&str> {
        self.position_field.as_ref().map(|field| field.name().as_str())
    }

    fn table(&self, py: Python<'_>, asked: Asked) -> PyResult<(Table, Notes)> {
        // A digest has to stay exact.
        let stored = if asked.view == "digest" { None } else { self.position_field.clone() };
        let (table, notes) = self.ask(py, &asked, move |answer| {
            Ok(into_table(&answer.to_batches()?, answer.group_columns(), stored.as_deref()))
        })?;
        Ok((table.map_err(|error| Error::new_err(error.to_string()))?, notes))
    }

    fn svg(
        &self,
        py: Python<'_>,
        asked: Asked,
        title: Option<String>,
        label: Option<String>,
    ) -> PyResult<(String, Notes)> {
        self.ask(py, &asked, move |answer| {
            let mut picture = answer.picture();
            if let Some(title) = &title {
                picture = picture.title(title);
            }
            if let Some(label) = &label {
                picture = picture.label(label);
            }
            Ok(picture.svg())
        })
    }

    fn strings(&self, py: Python<'_>, asked: Asked) -> PyResult<(Vec<Vec<String>>, Notes)> {
        self.ask(py, &asked, |answer| answer.to_strings())
    }
}

impl Counts {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        asked: &Asked,
        present: impl FnOnce(&Answer) -> Result<T, table::Error> + Send + 'static,
    ) -> PyResult<(T, Notes)> {
        let question = asked.question()?;
        let counts = self.counts.clone();
        let outcome = wait_for(py, move || {
            let answer = counts.answer(&question)?;
            Ok((present(&answer)?, worded(answer.notes())))
        })?;
        outcome.map_err(|error| exception(&error))
    }
}

fn worded(notes: &[Note]) -> Notes {
    notes.iter().map(|note| (note.message(&Keywords), note.kind() != NoteKind::Information)).collect()
}
