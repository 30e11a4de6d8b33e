//! Holds the fast path equal to the tolerant reader, errors and line numbers included.

use std::io::Cursor;

use fastrand::Rng;

use super::*;
use crate::axis::Zone;
use crate::input::table::{Request, read_in};

type Value = fn(&mut Rng) -> String;

const VALUES: [Value; 8] = [
    |rng| rng.u32(..40).to_string(),
    |rng| (rng.i64(..) >> rng.u32(..64)).to_string(),
    |rng| {
        format!(
            "{}.{}",
            rng.i32(-9..9),
            rng.choice(["0", "5", "25", "50", "125", "00000000000000001"]).unwrap()
        )
    },
    |rng| date(rng),
    |rng| format!("{}T{}", date(rng), clock(rng)),
    |rng| format!("{} {}{}", date(rng), clock(rng), rng.choice(["Z", "+01:00", "-08:30"]).unwrap()),
    |rng| format!("{}T0{}:30", date(rng), rng.u8(..4)),
    |rng| if rng.bool() { date(rng) } else { format!("{}T{}", date(rng), clock(rng)) },
];

/// Around the days on which the clocks of Paris change.
fn date(rng: &mut Rng) -> String {
    format!("2024-{}", rng.choice(["02-29", "03-30", "03-31", "10-27", "10-28"]).unwrap())
}

fn clock(rng: &mut Rng) -> String {
    format!(
        "{:02}:{:02}:00{}",
        rng.u8(..24),
        rng.u8(..60),
        rng.choice(["", "", "", "", ".0", ".25"]).unwrap()
    )
}

fn table(rng: &mut Rng, width: usize) -> Vec<u8> {
    let value = rng.choice(VALUES).unwrap();
    let (separator, line_end) =
        (rng.choice([",", ";", "\t", " "]).unwrap(), rng.choice(["\n", "\n", "\r\n"]).unwrap());
    let mut lines = vec![["start", "end", "group", "weight"][..width].join(separator)];
    for _ in 0..rng.usize(..30) {
        let mut cells = [value(rng), value(rng), String::new(), rng.u8(..3).to_string()];
        cells[..2].sort_by(|a, b| a.parse::<f64>().ok().partial_cmp(&b.parse().ok()).unwrap().then(a.cmp(b)));
        cells[2] =
            rng.choice(["a", "a", "b", " b", "\"a\"", "\"c,;\"", "é", "\"d\n1,2,e,1\n\""]).unwrap().into();
        if rng.u8(..9) == 0 {
            cells[0] = format!("\"{}\"", cells[0]);
        }
        lines.push(cells[..width].join(separator));
    }
    let mut text = (lines.join(line_end) + if rng.bool() { line_end } else { "" }).into_bytes();
    for _ in 0..rng.choice([0, 0, 1, 2, 8]).unwrap() {
        let at = rng.usize(..text.len());
        let byte =
            if rng.u8(..4) == 0 { rng.u8(1..) } else { *rng.choice(b"\n\n\r\",;\t#-+.:09 eZ").unwrap() };
        text.splice(at..at + rng.usize(..2), [byte]);
    }
    text
}

fn outcome(text: &[u8], request: &Request, variant: bool, size: usize, fast: bool) -> Result<String, String> {
    let (source, zone) =
        (Box::new(Cursor::new(text.to_vec())), request.notation.zone.clone().unwrap_or(Zone::UTC));
    let counts = if request.spans {
        let mut sink = Spans::new(variant, zone);
        read_in(size, fast, source, request, &mut sink).and_then(|summary| sink.finish(summary, None))
    } else {
        let mut sink = Routes::new(variant, zone);
        read_in(size, fast, source, request, &mut sink).and_then(|summary| sink.finish(summary, None))
    };
    let Counts { axis, groups, highest, notes, .. } = counts.map_err(|error| error.to_string())?;
    let groups: Vec<_> =
        groups.iter().map(|group| (&group.name, Vec::from_iter(group.profile.runs()))).collect();
    Ok(format!("{:?}", (axis.kind, axis.step, highest, notes, groups)))
}

#[test]
fn both_paths_read_alike_and_never_panic() {
    let rng = &mut Rng::with_seed(7);
    let mut readable = 0;
    for _ in 0..6000 {
        let width = rng.usize(1..=4);
        let text = table(rng, width);
        let spans = width > 1 && rng.bool();
        let mut request = Request {
            spans,
            start: Some("1".into()),
            end: spans.then(|| "2".into()),
            group: (width > 2 && rng.bool()).then(|| "3".into()),
            weight: (spans && width > 3).then(|| "4".into()),
            bed: spans && width > 2 && rng.u8(..9) == 0,
            skip_bad: rng.bool(),
            ..Request::default()
        };
        request.notation.zone = Zone::named("Europe/Paris").ok().filter(|_| rng.u8(..4) == 0);
        let variant = rng.bool();

        let plain = outcome(&text, &request, variant, 1 << 14, false);
        for size in [rng.usize(1..150), 1 << 14] {
            let fast = outcome(&text, &request, variant, size, true);
            assert_eq!(fast, plain, "in chunks of {size}: {:?}", String::from_utf8_lossy(&text));
        }
        readable += usize::from(plain.is_ok());
    }
    assert!((3000..5500).contains(&readable), "{readable} tables were readable");
}
