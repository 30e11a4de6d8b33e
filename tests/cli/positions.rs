//! Numbers and times, and the step that they share.

use crate::{assert_refused, rows, run};

#[test]
fn positions_are_read_and_printed_exactly() {
    for (arguments, table, expected) in [
        ("spans", "start;end\n0,1;0,30\n", "0.1,0.3,1"),
        ("spans", "1.5e3,2e3\n", "1500,2000,1"),
        ("spans", "start,end\n\"1,234\",\"1,234,567\"\n", "1234,1234567,1"),
        ("spans --decimal comma", "start;end\n1.234;2.000\n", "1234,2000,1"),
        (
            "spans --inclusive",
            "-9223372036854775808,9223372036854775807\n",
            "-9223372036854775808,9223372036854775807,1",
        ),
        ("spans", "01.03.2024,5 Mar 2024\n", "2024-03-01,2024-03-05,1"),
        ("spans", "3/4/2024,3/25/2024\n", "2024-03-04,2024-03-25,1"),
        ("spans --time-format %d/%m/%Y", "3/4/2024,5/4/2024\n", "2024-04-03,2024-04-05,1"),
        ("spans --time-format %s", "0,86400\n", "1970-01-01T00:00:00Z,1970-01-02T00:00:00Z,1"),
        ("spans", "9:00 PM,24:00\n", "21:00:00,24:00:00,1"),
        (
            "spans",
            "2024-03-01T09:00-08:00,2024-03-01T18:00:00.25Z\n",
            "2024-03-01T17:00:00Z,2024-03-01T18:00:00.25Z,1",
        ),
        ("spans --inclusive", "2024-03-01 09:00,2024-03-01\n", "2024-03-01T09:00:00,2024-03-01T23:59:59,1"),
        (
            "spans --tz Europe/Paris",
            "2024-10-27 02:50,2024-10-27 02:10\n",
            "2024-10-27T02:50:00+02:00,2024-10-27T02:10:00+01:00,1",
        ),
        ("spans --tz Asia/Tokyo", "2024-03-01,2024-03-02\n", "2024-03-01,2024-03-02,1"),
    ] {
        assert_eq!(rows(arguments, table), expected, "{table:?}");
    }
}

#[test]
fn the_last_row_can_refine_the_step() {
    let many = "1,2\n3,4\n".repeat(200_000);
    assert_eq!(rows("spans --inclusive --runs", &many), "1,4,200000");
    assert_eq!(rows("spans --inclusive --runs", format!("{many}9,9.5\n")), "1,2,200000 3,4,200000 9,9.5,1");
    assert_eq!(rows("spans --runs", format!("{many}2,2.5\n")), "1,2,200000 2,2.5,1 3,4,200000");
}

#[test]
fn the_last_row_can_settle_how_to_read_the_first() {
    let many = "3/4/2024,5/4/2024\n".repeat(70_000);
    assert_eq!(rows("spans", format!("{many}25/4/2024,26/4/2024\n")), "2024-04-03,2024-04-05,70000");
    assert_refused("spans", &many, &["line 1,", "--time-format"]);
}

#[test]
fn too_many_digits_are_rounded_with_a_note() {
    let (csv, note) = run("spans --format csv", "0.30000000000000004,1000\n", 0);
    assert!(csv.ends_with("\n0.3,1000,1\n") && note.contains("rounded"), "{csv}{note}");
}

#[test]
fn nothing_is_guessed() {
    for (arguments, table, word) in [
        ("spans", "start;end\n1.234;2.345\n", "--decimal"),
        ("route", "x\n1,234\n2,345\n", "--decimal"),
        ("spans", "2024-03-01T09:00Z,2024-03-01T10:00\n", "--tz"),
        ("spans --tz UTC", "1,2\n", "--tz"),
        ("spans --tz Europe/Paris", "2024-03-31 02:30,2024-03-31 04:00\n", "never happens"),
        ("spans", "start,end\n1,2\n3,4\n2024-03-01,2024-03-02\n", "line 4"),
        ("spans", "start,end\n2023-02-28,2023-02-29\n", "2023-02-29"),
        ("route", "1\n9223372036854775808\n", "too large"),
    ] {
        assert_refused(arguments, table, &[word]);
    }
}
