//! Solves each page in `pages.txt`, whose first line explains its headings.

use crate::{Section, most_visited, run, sections};

#[test]
fn pasted_pages_get_their_answers_or_a_reason() {
    let mut failures = Vec::new();
    for Section { heading, text: page } in sections(include_str!("pages.txt")) {
        let [arguments, status, answers, phrases @ ..] = &heading[..] else { panic!("{heading:?}") };
        let arguments: Vec<&str> = arguments.split(' ').collect();
        let status: i32 = status.parse().unwrap();
        let answers: Vec<&str> = if *answers == "-" { Vec::new() } else { answers.split(' ').collect() };

        for line_end in ["\n", "\r\n"] {
            let output = run(most_visited(&arguments).stdin(page.replace('\n', line_end)));
            let stdout_is_right = output.stdout.lines().eq(answers.iter().copied());
            let stderr_is_right = output.says(phrases) && phrases.is_empty() == output.stderr.is_empty();
            if output.status != status || !stdout_is_right || !stderr_is_right {
                failures.push(format!("{heading:?}\n{page}\n{}{}", output.stdout, output.stderr));
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_position_past_the_track_is_explained() {
    let explained = |sprints| run(most_visited(&["solve", "10", sprints, "--explain"]));
    assert!(explained("1,5,10,3").says(&["puts its −1 at 11, just off the track"]));
    assert!(explained("1,5,9,3").says(&["!11"]));
}
