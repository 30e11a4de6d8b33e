//! Draws the legs of a small problem along its track, with the visits beneath:
//!
//! ```text
//! position  1  2  3  4  5  6  7
//! 6 → 3           ◀────────●
//! 3 → 5           ●─────▶
//! changes   0  0 +2  0  0 −1 −1
//! visits    0  0  2  2  2  1  0
//! most            ▲  ▲  ▲
//! ```

use std::collections::BTreeSet;

use crate::Profile;

/// More legs than this would not fit a screen.
const MAX_LEGS: usize = 24;
const MIN_TITLE_WIDTH: usize = "position".len();
const MIN_CELL_WIDTH: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Visits,
    /// The visits are the running sum of the changes.
    VisitsAndChanges,
}

/// Returns the diagram, if it fits `width` and a screen.
pub fn draw(n: u32, sprints: &[u32], profile: &Profile, detail: Detail, width: usize) -> Option<String> {
    if sprints.len() > MAX_LEGS + 1 {
        return None;
    }
    let highest = sprints.iter().copied().max().unwrap_or(1);
    let last = match detail {
        Detail::Visits => i64::from(n),
        // The last −1 may fall just past the track, which is why a solution's array needs a slot more.
        Detail::VisitsAndChanges => i64::from(n).max(i64::from(highest) + 1),
    };
    let title_width = MIN_TITLE_WIDTH.max(format!("{highest} → {highest}").chars().count());

    // Each column takes several characters, so `width` of them are enough to show that they do not fit.
    let every_position = (1..=last).take(width).map(Column::single).collect();
    let grid = Grid { columns: every_position, title_width, profile };
    if let Some(diagram) = join_if_fits(&grid.rows(sprints, detail), width) {
        return Some(diagram);
    }
    let grid = Grid { columns: condensed_columns(sprints, last, detail), title_width, profile };
    join_if_fits(&grid.rows(sprints, detail), width)
}

/// For a problem that is too large to draw, shows as many of the first changes and their sums as fit.
pub fn first_sums(profile: &Profile, width: usize) -> String {
    let mut positions: Vec<i64> =
        profile.runs().take(width).flat_map(|run| [run.first(), run.last() + 1]).collect();
    positions.dedup();

    for shown in (0..=positions.len()).rev() {
        let columns = positions[..shown].iter().copied().map(Column::single).collect();
        let grid = Grid { columns, title_width: MIN_TITLE_WIDTH, profile };
        let ellipsis = if shown < positions.len() { " …" } else { "" };
        let rows = [grid.positions_row(), grid.changes_row(), grid.visits_row()].map(|row| row + ellipsis);
        if let Some(text) = join_if_fits(&rows, width) {
            return text;
        }
    }
    String::new()
}

fn join_if_fits(rows: &[String], width: usize) -> Option<String> {
    let mut text = String::new();
    for row in rows {
        if row.chars().count() > width {
            return None;
        }
        text += row.trim_end();
        text += "\n";
    }
    Some(text)
}

/// Gives a column to each position where something happens, and one to each stretch between two such.
fn condensed_columns(sprints: &[u32], last: i64, detail: Detail) -> Vec<Column> {
    let mut positions = BTreeSet::from([1, last]);
    positions.extend(sprints.iter().map(|&sprint| i64::from(sprint)));
    if detail == Detail::VisitsAndChanges {
        for leg in sprints.windows(2) {
            let upper_end = leg[0].max(leg[1]);
            positions.insert(i64::from(upper_end) + 1);
        }
    }

    let mut columns = Vec::new();
    let mut next = 1;
    for position in positions {
        if next < position {
            columns.push(Column { first: next, last: position - 1 });
        }
        columns.push(Column::single(position));
        next = position + 1;
    }
    columns
}

/// One position, or a stretch of positions in which no leg starts or ends.
#[derive(Clone, Copy)]
struct Column {
    first: i64,
    last: i64,
}

impl Column {
    fn single(position: i64) -> Self {
        Self { first: position, last: position }
    }

    fn heading(self) -> String {
        if self.first == self.last { self.first.to_string() } else { "…".into() }
    }
}

/// A text that is aligned to the right of its column.
struct Cell {
    text: String,
    /// What fills the space before the text.
    padding: &'static str,
}

impl Cell {
    fn plain(text: impl ToString) -> Self {
        Self { text: text.to_string(), padding: " " }
    }

    fn of_leg(from: i64, to: i64, position: i64) -> Self {
        let mark = if position == from {
            "●"
        } else if position != to {
            ""
        } else if from < to {
            "▶"
        } else {
            "◀"
        };
        let leg_enters_from_left = from.min(to) < position && position <= from.max(to);
        Self { text: mark.into(), padding: if leg_enters_from_left { "─" } else { " " } }
    }
}

struct Grid<'a> {
    columns: Vec<Column>,
    /// The characters to the left of the first column.
    title_width: usize,
    profile: &'a Profile,
}

impl Grid<'_> {
    fn rows(&self, sprints: &[u32], detail: Detail) -> Vec<String> {
        let mut rows = vec![self.positions_row()];
        for leg in sprints.windows(2) {
            rows.push(self.leg_row(leg[0].into(), leg[1].into()));
        }
        if detail == Detail::VisitsAndChanges {
            rows.push(self.changes_row());
        }
        rows.push(self.visits_row());
        if let Some(peak) = self.profile.peak() {
            rows.push(self.most_row(peak.visits()));
        }
        rows
    }

    fn positions_row(&self) -> String {
        self.row("position", |column| Cell::plain(column.heading()))
    }

    fn leg_row(&self, from: i64, to: i64) -> String {
        // Every `from` is as wide as the highest visited position, so that the arrows line up.
        let highest_visited = self.columns.iter().rfind(|&&column| self.visits(column) > 0);
        let digits = highest_visited.map_or(1, |column| column.first.to_string().len());
        self.row(&format!("{from:>digits$} → {to}"), |column| Cell::of_leg(from, to, column.first))
    }

    fn changes_row(&self) -> String {
        self.row("changes", |column| Cell::plain(self.change(column)))
    }

    fn visits_row(&self) -> String {
        self.row("visits", |column| Cell::plain(self.visits(column)))
    }

    fn most_row(&self, most_visits: u64) -> String {
        self.row("most", |column| Cell::plain(if self.visits(column) == most_visits { "▲" } else { "" }))
    }

    fn row(&self, title: &str, cell_of: impl Fn(Column) -> Cell) -> String {
        let mut row = format!("{title:width$}", width = self.title_width);
        for &column in &self.columns {
            let cell = cell_of(column);
            row += &cell.padding.repeat(self.column_width(column) - cell.text.chars().count());
            row += &cell.text;
        }
        row
    }

    /// The width of the longest text in a column, and of the space before it.
    fn column_width(&self, column: Column) -> usize {
        let mut longest = MIN_CELL_WIDTH;
        for text in [column.heading(), self.change(column), self.visits(column).to_string()] {
            longest = longest.max(text.chars().count());
        }
        longest + 1
    }

    fn visits(&self, column: Column) -> u64 {
        self.profile.visits_at(column.first)
    }

    fn change(&self, column: Column) -> String {
        let before = self.profile.visits_at(column.first - 1);
        match i128::from(self.visits(column)) - i128::from(before) {
            0 => "0".into(),
            change => format!("{change:+}").replace('-', "−"),
        }
    }
}
