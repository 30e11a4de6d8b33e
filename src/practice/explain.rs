//! Says why the answer to the interview problem is what it is.

use crate::{Profile, Run};

use super::track::{self, Detail};
use crate::table::pictures::Picture;
use crate::text::prose::{counted, cut_short, paragraph};

pub const SPRINTS_LISTED: usize = 25;
const LEGS_LISTED: usize = 6;
const TIES_LISTED: usize = 6;
const METHOD: &str = "Method: do not walk the legs. Each adds +1 at its lower end and −1 just past its upper end, \
                      and the running sum of these changes is the visits. For m sprints that takes O(n + m) time.";

/// The problem as its statements write it.
pub fn statement(n: u32, sprints: &[u32]) -> String {
    format!(
        "n = {n}, sprints = [{}]",
        cut_short(sprints.iter(), u32::to_string, SPRINTS_LISTED, "more sprint")
    )
}

/// `picture` is of the same sprints. A problem that is too large to draw gets a chart in any case.
pub fn explain(n: u32, sprints: &[u32], picture: &Picture, with_chart: bool, width: usize) -> String {
    let profile = &picture.counts.groups[0].profile;
    let Some(peak) = profile.peak() else {
        let why = "One sprint makes no leg, so nothing is visited: every position ties with 0 \
                   visits, and the lowest wins.";
        return paragraph(why, width) + "Answer: 1\n";
    };
    let mut parts = vec![paragraph("A leg visits every position between its ends, both included.", width)];
    let drawing = track::draw(n, sprints, profile, Detail::Method, width);
    let needs_chart = with_chart || drawing.is_none();
    let sums = drawing.is_none().then(|| track::first_sums(profile, width));
    parts.push(drawing.unwrap_or_else(|| first_legs(sprints, width)));
    parts.push(paragraph(METHOD, width));
    parts.extend(sums);
    parts.extend(needs_chart.then(|| picture.chart(width)));
    let reasons =
        joint(sprints, peak).into_iter().chain([ties(profile, peak), format!("Answer: {}", peak.first())]);
    parts.push(reasons.map(|text| paragraph(&text, width)).collect());
    parts.join("\n")
}

fn first_legs(sprints: &[u32], width: usize) -> String {
    let show = |leg: &[u32]| format!("{}→{}", leg[0], leg[1]);
    paragraph(&format!("Legs: {}.", cut_short(sprints.windows(2), show, LEGS_LISTED, "more leg")), width)
}

/// The joint at the answer if there is one, or else the first.
fn joint(sprints: &[u32], peak: Run) -> Option<String> {
    let joints = sprints.get(1..sprints.len() - 1)?;
    let joint = joints.iter().find(|&&joint| i64::from(joint) == peak.first()).or(joints.first())?;
    Some(format!("A joint such as {joint} counts twice: one leg ends there and the next starts there."))
}

fn ties(profile: &Profile, peak: Run) -> String {
    let tied = profile.runs().filter(|run| run.visits() == peak.visits());
    let visits = counted(peak.visits(), "visit");
    if peak.first() == peak.last() && tied.clone().eq([peak]) {
        return format!("Only position {} has {visits}.", peak.first());
    }
    let show = |run: Run| match run.last() - run.first() {
        0 => run.first().to_string(),
        _ => format!("{} to {}", run.first(), run.last()),
    };
    format!(
        "Positions {} tie with {visits} each, and the lowest wins.",
        cut_short(tied, show, TIES_LISTED, "more run")
    )
}
