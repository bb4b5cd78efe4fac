//! Turns a student's Markdown into a tree of plain elements. The page makes no HTML of text, so theirs stays text.

use pulldown_cmark::{Event, Options, Parser, Tag};
use serde::Serialize;

/// Deeper elements are flattened, so that no file can overflow a stack.
const DEEPEST: usize = 20;

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Node {
    Text(String),
    Element { tag: &'static str, start: Option<u64>, children: Vec<Node> },
}

pub(super) fn tree(markdown: &str) -> Vec<Node> {
    let mut open = vec![(None, Vec::new())];
    let mut too_deep = 0;
    for event in Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH) {
        let node = match event {
            Event::Start(_) if open.len() > DEEPEST => {
                too_deep += 1;
                continue;
            }
            Event::End(_) if too_deep > 0 => {
                too_deep -= 1;
                continue;
            }
            Event::Start(tag) => {
                open.push((Some(tag), Vec::new()));
                continue;
            }
            Event::End(_) => match open.pop() {
                Some((Some(tag), children)) => element(&tag, children),
                _ => unreachable!("the parser ends only what it has started"),
            },
            Event::Code(code) => plain("code", vec![Node::Text(code.into_string())]),
            Event::SoftBreak => Node::Text(" ".to_owned()),
            Event::HardBreak => plain("br", Vec::new()),
            Event::Rule => plain("hr", Vec::new()),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => Node::Text(text.into_string()),
            _ => continue,
        };
        open.last_mut().expect("the top is never ended").1.push(node);
    }
    open.swap_remove(0).1
}

fn plain(tag: &'static str, children: Vec<Node>) -> Node {
    Node::Element { tag, start: None, children }
}

fn element(tag: &Tag, mut children: Vec<Node>) -> Node {
    let name = match tag {
        Tag::List(Some(start)) => return Node::Element { tag: "ol", start: Some(*start), children },
        Tag::List(None) => "ul",
        Tag::Item => "li",
        Tag::Paragraph => "p",
        Tag::Heading { .. } => "h4",
        Tag::BlockQuote(_) => "blockquote",
        Tag::CodeBlock(_) | Tag::HtmlBlock => "pre",
        Tag::Emphasis => "em",
        Tag::Strong => "strong",
        Tag::Strikethrough => "s",
        Tag::Table(_) => "table",
        Tag::TableHead | Tag::TableRow => "tr",
        Tag::TableCell => "td",
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
            children.push(Node::Text(format!(" ({dest_url})")));
            "span"
        }
        _ => "span",
    };
    plain(name, children)
}
