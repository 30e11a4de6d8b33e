use super::Language::*;
use super::*;

/// The call that a driver would make.
fn call(language: Language, text: &str) -> Option<String> {
    let function = Function::find(&Outline::of(text, language), None)?;
    Some(format!("{}.{}({})", function.scope_path("."), function.name, function.parameters.role_list()))
}

#[test]
fn a_definition_gives_its_scope_and_the_order_of_its_arguments() {
    for (language, text, expected) in [
        (Python, "mostVisited = lambda n, s: 1", ".mostVisited(n,sprints)"),
        (Python, "class A:\n  x = 1\n\n  def MOST_VISITED(self, arr, n): 1", "A.MOST_VISITED(sprints,n)"),
        (Python, "def mostVisited(count, nums, /, *, log={1: 2}): 1", ".mostVisited(n,sprints)"),
        (Javascript, "const o = { mostVisited: async (n, s = []) => 1 }", "o.mostVisited(n,sprints)"),
        (
            Java,
            "class A { char c = '{'; int mostVisited(int noOfSprints, int s[]) {} }",
            "A.mostVisited(n,sprints)",
        ),
        (
            Java,
            "class A { int mostVisited(int n, int[] s, int i) {} int mostVisited(int n, int[] s) {} }",
            "A.mostVisited(n,sprints)",
        ),
        (Cpp, "int S::mostVisited(int a[], int size, int n) const {}", "S.mostVisited(sprints,count,n)"),
        (Cpp, "class S : public B { int mostVisited(int n, vi& sprints) {} };", "S.mostVisited(n,sprints)"),
        (
            Rust,
            "impl T for S { fn most_visited(&mut self, n: N, s: Vec<N>) {} }",
            "S.most_visited(n,sprints)",
        ),
    ] {
        assert_eq!(call(language, text).as_deref(), Some(expected), "{text}");
    }
}

#[test]
fn what_cannot_be_called_is_no_definition() {
    for (language, text) in [
        (Python, "'''\ndef mostVisited(n, s): 1\n'''\nmost_visited = max(n, s)"),
        (Python, "def main():\n    def mostVisited(n, s): 1"),
        (Python, "def mostVisited(): input()"),
        (Javascript, "/* function mostVisited(n, s) {} */ if (mostVisited(n, s)) {}"),
        (Cpp, "int mostVisited(int n, vector<int> s);"),
        (Cpp, "int mostVisited(vector<int>& visits) {}"),
        (Java, "class MostVisited { MostVisited(int n, int[] s) {} }"),
        (Rust, "fn main() { fn most_visited(n: u32, s: &[u32]) {} }"),
    ] {
        assert_eq!(call(language, text), None, "{text}");
    }
}
