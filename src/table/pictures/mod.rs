//! Draws the visits, in the terminal and as SVG.
//!
//! There are two kinds of picture: `bars` and `heat`. Each works out what to show once, and then draws
//! it on a `Screen` or on a `Card`.

mod bars;
mod card;
mod heat;
mod scale;
mod screen;
mod slots;
mod subject;
#[cfg(test)]
mod tests;

use crate::table::count::Counts;
use crate::table::views::{Cycle, Question};
use card::Card;
use screen::Screen;
use subject::Subject;

pub struct Picture<'a> {
    pub counts: &'a Counts,
    /// The picture follows the view.
    pub question: Question,
    pub title: Option<&'a str>,
    /// What is counted, if not visits.
    pub label: Option<&'a str>,
    /// The name of the input, for the usual title.
    pub source: Option<&'a str>,
}

impl<'a> Picture<'a> {
    pub fn of(counts: &'a Counts) -> Self {
        Self { counts, question: Question::Peak, title: None, label: None, source: None }
    }

    /// Its lines are at most `width` characters long, if that is 20 or more.
    pub fn chart(&self, width: usize) -> String {
        let (subject, mut screen) = (Subject::of(self), Screen::new(width));
        screen.heading(self.title.unwrap_or_default());
        match self.question {
            _ if subject.groups.is_empty() => screen.paragraph("Nothing is visited, so there is no chart."),
            Question::Cycle(Cycle::WeekdayHour) => heat::terminal::draw(&subject, &mut screen),
            _ => bars::terminal::draw(&subject, &mut screen),
        }
        screen.paragraph(&subject.footnote());
        screen.finish()
    }

    pub fn svg(&self) -> String {
        let subject = Subject::of(self);
        let mut card = Card::new(&self.title.map_or_else(|| subject.usual_title(self.source), String::from));
        match self.question {
            _ if subject.groups.is_empty() => card.paragraph("Nothing is visited."),
            Question::Cycle(Cycle::WeekdayHour) => heat::svg::draw(&subject, &mut card),
            _ => bars::svg::draw(&subject, &mut card),
        }
        card.paragraph(&subject.footnote());
        card.finish()
    }
}
