//! Markdown as a flat list of safe pieces: a fixed set of elements, text, and http(s) links.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

#[derive(Debug, PartialEq)]
pub enum Piece {
    Open(&'static str),
    OpenLink(String),
    Close,
    Text(String),
}

pub fn pieces(markdown: &str) -> Vec<Piece> {
    let mut pieces = Vec::new();
    // Text comes in fragments, which may split a URL.
    let mut text = String::new();
    let mut link_depth = 0;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
        match event {
            // `<name>` in a description is a placeholder, not markup.
            Event::Text(part) | Event::Html(part) | Event::InlineHtml(part) => text.push_str(&part),
            Event::SoftBreak => text.push('\n'),
            event => {
                flush(&mut text, link_depth == 0, &mut pieces);
                match event {
                    Event::Start(tag) => {
                        link_depth += usize::from(matches!(tag, Tag::Link { .. } | Tag::CodeBlock(_)));
                        pieces.push(open(tag));
                    }
                    Event::End(tag) => {
                        link_depth -= usize::from(matches!(tag, TagEnd::Link | TagEnd::CodeBlock));
                        pieces.push(Piece::Close);
                    }
                    Event::Code(code) => pieces.extend([Piece::Open("code"), Piece::Text(code.into()), Piece::Close]),
                    Event::HardBreak => pieces.extend([Piece::Open("br"), Piece::Close]),
                    _ => {}
                }
            }
        }
    }
    pieces
}

fn open(tag: Tag) -> Piece {
    Piece::Open(match tag {
        Tag::Link { dest_url, .. } if is_web_url(&dest_url) => return Piece::OpenLink(dest_url.into()),
        Tag::Paragraph | Tag::HtmlBlock => "p",
        // Real headings would join the outline of the page around the description.
        Tag::Heading { .. } => "b",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) => "pre",
        Tag::List(Some(_)) => "ol",
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        _ => "span",
    })
}

fn is_web_url(url: &str) -> bool {
    url.starts_with("https://") || url.starts_with("http://")
}

fn flush(text: &mut String, link_urls: bool, pieces: &mut Vec<Piece>) {
    let mut done = 0;
    for (start, _) in text.match_indices("http").filter(|_| link_urls) {
        let Some(url) = bare_url(&text[start..]).filter(|_| start >= done) else { continue };
        let before = Piece::Text(text[done..start].into());
        pieces.extend([before, Piece::OpenLink(url.into()), Piece::Text(url.into()), Piece::Close]);
        done = start + url.len();
    }
    if done < text.len() {
        pieces.push(Piece::Text(text[done..].into()));
    }
    text.clear();
}

/// The URL that the text starts with, without the punctuation of the sentence around it.
fn bare_url(text: &str) -> Option<&str> {
    let mut url = text.split(|c: char| c.is_whitespace() || "<>\"`".contains(c)).next()?;
    loop {
        url = url.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'', ']']);
        match url.strip_suffix(')') {
            Some(shorter) if url.matches(')').count() > url.matches('(').count() => url = shorter,
            _ => return (is_web_url(url) && !url.ends_with("://")).then_some(url),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(markdown: &str) -> String {
        let written = pieces(markdown).into_iter().map(|piece| match piece {
            Piece::Open(element) => format!("{element}{{"),
            Piece::OpenLink(url) => format!("@{url}{{"),
            Piece::Close => "}".into(),
            Piece::Text(text) => text,
        });
        written.collect()
    }

    #[test]
    fn html_and_placeholders_stay_text() {
        assert_eq!(outline("Use <name>.<namespace> <b>now</b>"), "p{Use <name>.<namespace> <b>now</b>}");
        assert_eq!(outline("<script>alert(1)</script>"), "p{<script>alert(1)</script>}");
    }

    #[test]
    fn only_web_links_are_links_and_images_are_their_text() {
        assert_eq!(outline("[a](https://a.test) [b](javascript:b)"), "p{@https://a.test{a} span{b}}");
        assert_eq!(outline("![logo](https://a.test/logo.png)"), "p{span{logo}}");
    }

    #[test]
    fn bare_urls_are_linked_without_the_punctuation_around_them() {
        assert_eq!(outline("(see https://a.test/a_b)."), "p{(see @https://a.test/a_b{https://a.test/a_b}).}");
        assert_eq!(outline("https://a.test/A_(b)"), "p{@https://a.test/A_(b){https://a.test/A_(b)}}");
        assert_eq!(outline("starts with https:// or http"), "p{starts with https:// or http}");
    }
}
