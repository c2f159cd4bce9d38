//! Secrets as editing, pasting and truncation leave them. Every value in them holds `PLANTED`.

use proptest::prelude::*;
use proptest::sample::{Index, select};

/// It is valid base64, and no key or name has it.
pub const PLANTED: &str = "SWORDFISH123";

/// `@` stands for the planted word.
const SECRETS: &[&str] = &[
    "apiVersion: v1
kind: Secret
metadata:
  name: demo
  labels:
    app: demo
  annotations:
    example.com/token: @
type: Opaque
stringData:
  password: @
  quoted: \"@ and @\"
  url: postgres://admin:@/db?a=@
data:
  token: @
",
    "apiVersion: v1
kind: Secret
metadata:
  name: demo
type: kubernetes.io/tls
stringData:
  tls.key: |
    -----BEGIN PRIVATE KEY-----
    @+@/
    @
    @==
    -----END PRIVATE KEY-----
  config.yaml: |
    user: @
    hosts:
    - @
    ---
    password: '@'
  .env: >
    TOKEN=@
    export OTHER=@
",
    // As kubectl prints one.
    r#"apiVersion: v1
data:
  password: @
  token: @@
kind: Secret
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"v1","data":{"password":"@"},"kind":"Secret"}
  name: demo
type: Opaque
"#,
    "apiVersion: v1
kind: Secret
metadata: {name: demo}
stringData: {password: @, list: '@,@', other: \"@\"}
data: {token: @}
",
    r#"{
  "apiVersion": "v1",
  "kind": "Secret",
  "metadata": {"name": "demo"},
  "stringData": {
    "password": "@",
    "key.json": "{\"private_key\": \"@\"}"
  }
}
"#,
    r#"{"apiVersion":"v1","data":{"a":"@","b":"@"},"kind":"Secret","metadata":{"name":"demo"}}
"#,
    "apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: demo
- apiVersion: v1
  kind: Secret
  metadata:
    name: demo
  stringData:
    password: &shared @
    again: *shared
  data:
    token: @
",
];

const NEIGHBOUR: &str = "apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: neighbour\n";

/// Lines are moved sideways, parted and cut. No damage puts a value where a name belongs.
#[derive(Debug, Clone)]
enum Damage {
    /// So many lines move by so many columns.
    Indent(usize, isize),
    Tab,
    /// This line is put before another.
    Insert(&'static str),
    /// The first of these characters in a line is lost.
    Lose(&'static str),
    /// The first `: ` of a line becomes this.
    Colon(&'static str),
    JoinLines,
    RepeatLine,
    /// The text ends inside this line.
    Truncate(Index),
}

/// A Secret, perhaps between other objects, with up to three mistakes.
pub fn damaged_secret() -> impl Strategy<Value = String> {
    let damage = prop_oneof![
        6 => (1..6_usize, select(&[-8, -4, -2, -1, 1, 2, 4][..])).prop_map(|(lines, by)| Damage::Indent(lines, by)),
        1 => Just(Damage::Tab),
        3 => select(&["---", "--- # next", "...", "```", "{{- end }}"][..]).prop_map(Damage::Insert),
        2 => select(&["---", "\"", "'", "|", ",", "{", "}", "- "][..]).prop_map(Damage::Lose),
        2 => select(&[":", " ", "=", " = ", ":: "][..]).prop_map(Damage::Colon),
        1 => Just(Damage::JoinLines),
        1 => Just(Damage::RepeatLine),
        2 => any::<Index>().prop_map(Damage::Truncate),
    ];
    let damages = prop::collection::vec((any::<Index>(), damage), 0..=3);
    (select(SECRETS), any::<[bool; 2]>(), damages, "\r?\n").prop_map(|(secret, [before, after], damages, newline)| {
        let documents = [before.then_some(NEIGHBOUR), Some(secret), after.then_some(NEIGHBOUR)];
        let text = documents.into_iter().flatten().collect::<Vec<_>>().join("---\n");
        let mut lines: Vec<String> = text.lines().map(Into::into).collect();
        for (line, damage) in damages {
            let at = line.index(lines.len());
            damage.apply(&mut lines, at);
        }
        lines.join(&newline).replace('@', PLANTED)
    })
}

impl Damage {
    fn apply(self, lines: &mut Vec<String>, at: usize) {
        match self {
            Self::Indent(count, by) => {
                for line in lines.iter_mut().skip(at).take(count) {
                    let content = line.trim_start();
                    let column = (line.len() - content.len()).saturating_add_signed(by);
                    *line = format!("{:column$}{content}", "");
                }
            }
            Self::Tab => lines[at] = format!("\t{}", lines[at].trim_start()),
            Self::Insert(line) => lines.insert(at, line.into()),
            Self::Lose(text) => {
                if let Some(line) = lines[at..].iter_mut().find(|line| line.contains(text)) {
                    *line = line.replacen(text, "", 1);
                }
            }
            Self::Colon(text) => lines[at] = lines[at].replacen(": ", text, 1),
            Self::JoinLines if at > 0 => {
                let line = lines.remove(at);
                lines[at - 1] += &format!(" {}", line.trim_start());
            }
            Self::JoinLines => {}
            Self::RepeatLine => lines.insert(at, lines[at].clone()),
            Self::Truncate(column) => {
                lines.truncate(at + 1);
                let length = column.index(lines[at].len() + 1);
                lines[at].truncate(length);
            }
        }
    }
}
