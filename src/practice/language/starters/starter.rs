// Test with: most-visited judge mine.rs

// 8<
/// Returns the lowest of the positions 1 to n with the most visits.
///
/// Each adjacent pair of sprints is a leg, which visits every position
/// between its ends once, both ends included.
fn most_visited(n: usize, sprints: &[usize]) -> usize {
    todo!("write most_visited for n = {n} and {} sprints", sprints.len())
}
// 8<

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", most_visited(numbers[0], &numbers[2..]));
}
