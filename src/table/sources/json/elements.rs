//! Steps into the arrays and wrappers that hold the records, and hands out one element at a time.
//!
//! serde_json can stream values that follow one another, but not the elements of an array. So it reads
//! each key and value, and the brackets and commas around them are followed here.

use std::io::Read;

use super::cursor::JsonCursor;
use super::record::{is_deeper_than, unquoted};
use crate::table::account::{Account, Reason};
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::table::place::Numbering;
use crate::table::sources::{MAX_DEPTH, SourceError};
use crate::text::decode;

/// What an object that stands in no array is taken for.
#[derive(Clone, Copy, PartialEq)]
pub enum TopObject {
    Record,
    Wrapper,
}

/// An element of an array, or a value that stands by itself. It is valid JSON, and is not an array.
pub struct Element<'a> {
    pub text: &'a [u8],
    /// The keys that lead to its array, joined by dots.
    pub path: &'a str,
    pub line: u64,
    pub is_in_array: bool,
}

impl Element<'_> {
    pub fn is_object(&self) -> bool {
        self.text.starts_with(b"{")
    }
}

pub struct Elements<R> {
    cursor: JsonCursor<R>,
    top_object: TopObject,
    /// The arrays and wrappers that the cursor is in, from the outermost on.
    containers: Vec<Container>,
    /// The keys that lead to the cursor, joined by dots.
    path: String,
    /// The path of the records. A wrapper that has no array there is reported in the account.
    pub records_path: String,
    /// The line of the outermost wrapper, for as long as it has not shown that array.
    wrapper_without_records: Option<u64>,
    pub account: Account,
}

struct Container {
    is_array: bool,
    /// Whether a value has been read in it, so that a comma is due before the next.
    has_values: bool,
    /// The length of the path that leads to it.
    path_length: usize,
}

impl<R: Read> Elements<R> {
    pub fn new(reader: R, top_object: TopObject, monitor: &Monitor) -> Self {
        Self {
            cursor: JsonCursor::new(reader, monitor),
            top_object,
            containers: Vec::new(),
            path: String::new(),
            records_path: String::new(),
            wrapper_without_records: None,
            account: Account::default(),
        }
    }

    pub fn next(&mut self) -> Result<Option<Element<'_>>> {
        while let Some(first_byte) = self.move_to_value()? {
            let is_in_array = self.containers.last().is_some_and(|container| container.is_array);
            let is_array = first_byte == b'[';
            let is_wrapper = first_byte == b'{' && !is_in_array && self.top_object == TopObject::Wrapper;
            if is_array || is_wrapper {
                self.enter(Container { is_array, has_values: false, path_length: self.path.len() })?;
                continue;
            }

            let line = self.cursor.line();
            let value = self.cursor.take_value()?;
            let is_member_of_wrapper = !is_in_array && !self.containers.is_empty();
            if is_member_of_wrapper {
                continue;
            }
            let text = self.cursor.text(value.clone());
            if is_deeper_than(text, MAX_DEPTH - self.containers.len()) {
                return Err(self.cursor.error_at(value.start, SourceError::JsonTooDeep));
            }
            return Ok(Some(Element { text, path: &self.path, line, is_in_array }));
        }
        Ok(None)
    }

    /// Shows the first byte of the next value. The cursor must be outside all brackets.
    pub fn peek_outermost(&mut self) -> Result<Option<u8>> {
        self.cursor.peek_past_comments()
    }

    fn enter(&mut self, container: Container) -> Result<()> {
        if self.containers.len() >= MAX_DEPTH {
            return Err(self.cursor.error(SourceError::JsonTooDeep));
        }
        if self.containers.is_empty() && !container.is_array {
            self.wrapper_without_records = Some(self.cursor.line());
        } else if container.is_array && self.path == self.records_path {
            self.wrapper_without_records = None;
        }
        self.containers.push(container);
        self.cursor.skip_byte();
        Ok(())
    }

    /// Passes any closing brackets, a comma and a key. Returns the first byte of the value after them.
    fn move_to_value(&mut self) -> Result<Option<u8>> {
        while let Some(container) = self.containers.last_mut() {
            self.path.truncate(container.path_length);
            let closing_bracket = if container.is_array { b']' } else { b'}' };
            if self.cursor.peek()? == Some(closing_bracket) {
                self.cursor.skip_byte();
                self.containers.pop();
                continue;
            }
            if container.has_values {
                self.cursor.expect(b',')?;
                self.cursor.skip_byte();
            }
            container.has_values = true;
            if !container.is_array {
                self.add_key_to_path()?;
            }
            return Ok(Some(self.cursor.peek_required()?));
        }
        if let Some(line) = self.wrapper_without_records.take() {
            self.account.report(Reason::PageWithoutRecords, 1, || Numbering::default().place(line));
        }
        self.peek_outermost()
    }

    /// Passes a key and its colon.
    fn add_key_to_path(&mut self) -> Result<()> {
        self.cursor.expect(b'"')?;
        let key = self.cursor.take_value()?;
        if !self.path.is_empty() {
            self.path.push('.');
        }
        self.path += &unquoted(&decode(self.cursor.text(key)));
        self.cursor.expect(b':')?;
        self.cursor.skip_byte();
        Ok(())
    }
}
