//! Draws bars as SVG.

use svg::node::element::{self, Path};

use super::{Bar, Canvas, Heights, Ink, Panel, Plot, Pointer};
use crate::table::pictures::card::{
    BLACK, Card, FONT_SIZE, GREY, HATCHED, LEADING, LEFT, LIGHT_GREY, RIGHT, WHITE, breadth, rectangle,
    stroke, text, tidy, within_card,
};
use crate::table::pictures::subject::{Subject, shortened};

const RED: &str = "#b3261e";
/// A lone bar should not look like a wall.
const WIDEST_BAR: f64 = 80.0;

pub fn draw(subject: &Subject, card: &mut Card) {
    let (height, most_steps) = if subject.groups.len() == 1 { (280.0, 8) } else { (110.0, 5) };
    let plot = Plot::new(subject, Canvas { characters: 108, columns_per_character: 8, most_steps });
    let left = LEFT + LEADING + 8.0 + plot.scale_labels.iter().map(|it| breadth(it)).fold(0.0, f64::max);
    for panel in &plot.panels {
        card.panel(&panel.name, &panel.caption);
        let headroom = if panel.pointer.is_some() { 32.0 } else { 18.0 };
        let placement = Placement { plot: &plot, left, bottom: card.y + headroom + height, height };
        placement.grid(card);
        placement.bars(panel, card);
        for &(ink, amount) in &panel.guides {
            let [start, end] = [left, RIGHT].map(|x| (x, placement.y(amount)));
            // The halo keeps it clear where it crosses bars.
            card.add(stroke(start, end, WHITE).set("stroke-width", 3.5).set("opacity", 0.6));
            card.add(guide(ink, start, end));
        }
        panel.pointer.iter().for_each(|pointer| placement.pointer(pointer, card));
        placement.axis(card);
    }
    key(&plot.key, left, card);
}

fn colour(ink: Ink) -> &'static str {
    match ink {
        Ink::Solid => "#3d82c6",
        Ink::Pale => "#a3c8ec",
        Ink::Outside => HATCHED,
        Ink::Mean => BLACK,
        Ink::P95 | Ink::Threshold => "#b45309",
    }
}

fn guide(ink: Ink, from: (f64, f64), to: (f64, f64)) -> element::Line {
    let line = stroke(from, to, colour(ink)).set("stroke-width", 1.5);
    if ink == Ink::Mean { line } else { line.set("stroke-dasharray", "6 4") }
}

fn key(entries: &[(Ink, String)], mut x: f64, card: &mut Card) {
    card.y += if entries.is_empty() { 0.0 } else { LEADING };
    let y = card.y;
    for (ink, words) in entries {
        match ink {
            Ink::Solid | Ink::Pale | Ink::Outside => {
                card.add(rectangle((x, y - 10.0), (16.0, 11.0), colour(*ink)))
            }
            _ => card.add(guide(*ink, (x, y - 4.0), (x + 16.0, y - 4.0))),
        }
        let words = shortened(words, 36);
        card.add(text(&words, x + 22.0, y, GREY));
        x += 34.0 + breadth(&words);
    }
}

/// Where on the card the bars of one panel go.
struct Placement<'a> {
    plot: &'a Plot,
    left: f64,
    bottom: f64,
    height: f64,
}

impl Placement<'_> {
    /// The left edge of a column.
    fn x(&self, column: usize) -> f64 {
        tidy(self.left + (RIGHT - self.left) * column as f64 / self.plot.columns as f64)
    }

    fn middle(&self, column: usize) -> f64 {
        self.x(column).midpoint(self.x(column + 1))
    }

    fn y(&self, amount: f64) -> f64 {
        let rise = self.height * self.plot.scale.steps_to(amount) / self.plot.scale.steps as f64;
        // One visit must show beside a million.
        tidy(self.bottom - if amount > 0.0 { rise.max(1.2) } else { 0.0 })
    }

    fn grid(&self, card: &mut Card) {
        for (step, label) in self.plot.scale_labels.iter().enumerate() {
            let y = self.bottom - self.height * step as f64 / self.plot.scale.steps as f64;
            card.add(stroke((self.left, y), (RIGHT, y), LIGHT_GREY));
            card.add(text(label, self.left - 6.0, y + 4.0, GREY).set("text-anchor", "end"));
        }
        let upward = shortened(&self.plot.upward, (1.8 * self.height / FONT_SIZE) as usize + 2);
        let turned = format!("translate({} {}) rotate(-90)", LEFT + 10.0, self.bottom - self.height / 2.0);
        card.add(text(&upward, 0.0, 0.0, GREY).set("text-anchor", "middle").set("transform", turned));
    }

    fn bars(&self, panel: &Panel, card: &mut Card) {
        let are_alike = |a: &Bar, b: &Bar| a.heights.is_some() == b.heights.is_some();
        for outside in panel.bars.chunk_by(are_alike).filter(|bars| bars[0].heights.is_none()) {
            let (from, to) =
                (self.x(outside[0].columns.start), self.x(outside[outside.len() - 1].columns.end));
            card.add(rectangle((from, self.bottom - self.height), (to - from, self.height), HATCHED));
        }
        let has_pale = self.plot.key.iter().any(|entry| entry.0 == Ink::Pale);
        for ink in has_pale.then_some(Ink::Pale).into_iter().chain([Ink::Solid]) {
            let top = |bar: &Bar| {
                let Heights { solid, pale } = bar.heights.unwrap_or_default();
                self.y(if ink == Ink::Pale { pale } else { solid })
            };
            // A p95 can be lower than its mean, and then shows at the sides.
            let fullness = if has_pale && ink == Ink::Solid { 0.6 } else { 1.0 };
            let outline = if self.plot.is_spaced {
                self.posts(&panel.bars, fullness, top)
            } else {
                self.area(&panel.bars, top)
            };
            card.add(Path::new().set("d", outline).set("fill", colour(ink)));
        }
    }

    fn area(&self, bars: &[Bar], top: impl Fn(&Bar) -> f64) -> String {
        let step =
            |level: &[Bar]| format!("V{}H{}", top(&level[0]), self.x(level[level.len() - 1].columns.end));
        let steps: String = bars.chunk_by(|a, b| top(a) == top(b)).map(step).collect();
        format!("M{} {bottom}{steps}V{bottom}Z", self.left, bottom = self.bottom)
    }

    fn posts(&self, bars: &[Bar], fullness: f64, top: impl Fn(&Bar) -> f64) -> String {
        let post = |bar: &Bar| {
            let (from, to) = (self.x(bar.columns.start), self.x(bar.columns.end));
            let half = fullness * (0.85 * (to - from)).min(WIDEST_BAR) / 2.0;
            let [from, to] = [-half, half].map(|side| tidy(from.midpoint(to) + side));
            format!("M{from} {bottom}V{}H{to}V{bottom}Z", top(bar), bottom = self.bottom)
        };
        bars.iter().map(post).collect()
    }

    fn pointer(&self, Pointer { column, height, label }: &Pointer, card: &mut Card) {
        let (x, y) = (tidy(self.middle(*column)), self.y(*height));
        card.add(Path::new().set("d", format!("M{x} {}l-4.5 -7h9z", tidy(y - 1.0))).set("fill", RED));
        card.centred(label, x.max(self.left + breadth(label) / 2.0), y - 11.0, RED);
    }

    fn axis(&self, card: &mut Card) {
        card.add(stroke((self.left, self.bottom), (RIGHT, self.bottom), GREY));
        let mut free_from = 0.0;
        for (column, label) in &self.plot.ticks {
            let (x, half) = (self.middle(*column), breadth(label) / 2.0);
            if within_card(label, x) - half >= free_from {
                free_from = within_card(label, x) + half + 4.0;
                card.add(stroke((x, self.bottom), (x, self.bottom + 5.0), GREY));
                card.centred(label, x, self.bottom + LEADING, GREY);
            }
        }
        card.y = self.bottom + 2.0 * LEADING;
        card.centred(&self.plot.across, self.left.midpoint(RIGHT), card.y, GREY);
    }
}
