//! Gives each box a place. Text is set in a fixed-width font, so its size is known without measuring.

use super::{Branch, Neighbour};

pub(super) const BOX_HEIGHT: i32 = 24;
const ROW: i32 = 31;
const PADDING: i32 = 9;
const MARGIN: i32 = 16;
/// The width of an edge's curve, before the straight part that bears its label.
pub(super) const BEND: i32 = 52;
/// The width of a character, in tenths of a pixel: in a box, and on an edge.
const CHARACTER: [i32; 2] = [73, 67];
const MAX_TITLE: usize = 36;
const MAX_LABEL: usize = 28;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Neighbourhood {
    /// The centre comes first, and each box after the one that it hangs from.
    pub nodes: Vec<PlacedBox>,
    pub width: i32,
    pub height: i32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlacedBox {
    pub content: Neighbour,
    pub title: String,
    /// The edge to it: short enough to fit, and in full.
    pub label: String,
    pub fields: String,
    /// It is shown nearer the centre too, and opened there.
    pub is_repeat: bool,
    pub parent: Option<usize>,
    /// Negative to the left of the centre.
    pub column: i32,
    /// Its left end, and the height of its middle.
    pub x: i32,
    pub y: i32,
    pub width: i32,
    /// The room for labels between its column and the one before.
    pub(super) label_room: i32,
}

impl Neighbourhood {
    pub(super) fn new(users: &[Branch], used: &[Branch]) -> Self {
        let mut nodes = vec![PlacedBox::new(&used[0], None, 0)];
        for (branches, direction) in [(users, -1), (used, 1)] {
            let first = nodes.len();
            let middle = place_children(&mut nodes, branches, 0, 0, direction, &mut 0);
            nodes[first..].iter_mut().for_each(|node| node.y -= middle);
            place_columns(&mut nodes, direction);
        }
        let left = nodes.iter().map(|node| node.x).min().unwrap_or(0) - MARGIN;
        let top = nodes.iter().map(|node| node.y).min().unwrap_or(0) - BOX_HEIGHT / 2 - MARGIN;
        let mut all = Self::default();
        for node in &mut nodes {
            (node.x, node.y) = (node.x - left, node.y - top);
            all.width = all.width.max(node.x + node.width + MARGIN);
            all.height = all.height.max(node.y + BOX_HEIGHT / 2 + MARGIN);
        }
        Self { nodes, ..all }
    }

    /// Where an arrow key leads: to the nearest box in the next column, or the next box in the same one.
    pub fn step(&self, from: usize, right: i32, down: i32) -> Option<usize> {
        let here = self.nodes.get(from)?;
        let is_ahead =
            |node: &PlacedBox| node.column == here.column + right && (right != 0 || (node.y - here.y) * down > 0);
        let ahead = self.nodes.iter().enumerate().filter(|(_, node)| is_ahead(node));
        let is_stranger = |at, node: &PlacedBox| right != 0 && node.parent != Some(from) && here.parent != Some(at);
        ahead.min_by_key(|&(at, node)| (is_stranger(at, node), (node.y - here.y).abs())).map(|(at, _)| at)
    }
}

impl PlacedBox {
    fn new(branch: &Branch, parent: Option<usize>, column: i32) -> Self {
        let title = shorten(&branch.title, MAX_TITLE);
        let fields = branch.fields.join(", ");
        let label = match branch.fields.as_slice() {
            [first, rest @ ..] if fields.len() > MAX_LABEL && !rest.is_empty() => {
                format!("{} +{}", shorten(first, MAX_LABEL - 3), rest.len())
            }
            _ => shorten(&fields, MAX_LABEL),
        };
        let (content, is_repeat, width) = (branch.content.clone(), branch.is_repeat, text_width(&title, 0));
        Self { content, title, label, fields, is_repeat, parent, column, x: 0, y: 0, width, label_room: 0 }
    }
}

/// Gives each leaf a row of its own, and returns the height of the parent: halfway down its children.
fn place_children(
    nodes: &mut Vec<PlacedBox>,
    branches: &[Branch],
    branch: usize,
    parent: usize,
    direction: i32,
    rows: &mut i32,
) -> i32 {
    let mut heights = Vec::new();
    for &child in &branches[branch].children {
        let at = nodes.len();
        nodes.push(PlacedBox::new(&branches[child], Some(parent), nodes[parent].column + direction));
        nodes[at].y = place_children(nodes, branches, child, at, direction, rows);
        heights.push(nodes[at].y);
    }
    if let (Some(first), Some(last)) = (heights.first(), heights.last()) {
        return (first + last) / 2;
    }
    *rows += 1;
    *rows * ROW
}

fn place_columns(nodes: &mut [PlacedBox], direction: i32) {
    let mut edge = if direction > 0 { nodes[0].width } else { 0 };
    for column in (1..).map(|distance| distance * direction) {
        let members = || nodes.iter().filter(|node| node.column == column);
        let Some(widest) = members().map(|node| node.width).max() else { return };
        let label_room = members().map(|node| text_width(&node.label, 1)).max().unwrap_or(0);
        edge += direction * (BEND + label_room);
        for node in nodes.iter_mut().filter(|node| node.column == column) {
            (node.x, node.label_room) = (if direction > 0 { edge } else { edge - node.width }, label_room);
        }
        edge += direction * widest;
    }
}

fn text_width(text: &str, font: usize) -> i32 {
    // From U+2E80 on, most characters are East Asian, and twice as wide.
    let cells: i32 = text.chars().map(|c| if c < '\u{2e80}' { 1 } else { 2 }).sum();
    cells * CHARACTER[font] / 10 + 2 * PADDING
}

/// Keeps the end, which is what tells long paths and names apart.
fn shorten(text: &str, most: usize) -> String {
    let excess = text.chars().count().saturating_sub(most);
    if excess == 0 { text.into() } else { ['…'].into_iter().chain(text.chars().skip(excess + 1)).collect() }
}
