//! The [`Page`]. Every line of text passes through one, to be made safe and fitted to the window.

pub(crate) use super::charset::Charset;
use super::stream::Stream;
use super::style::{RESET, columns};
use super::wrap::{self, LongWords};
use super::{Style, Text, charset};
use crate::Seed;

/// The spaces between blocks that stand side by side.
const BLOCK_GAP: usize = 2;

/// Lines of output: wrapped to the window, free of control characters, and ASCII if asked for.
///
/// [`Console::show`](super::Console::show) gives you one to fill, and then prints it.
#[derive(Debug)]
pub struct Page {
    width: usize,
    /// The rows that it should fit in, on a terminal.
    height: Option<usize>,
    /// The characters that graphs and tables are drawn with.
    pub(crate) charset: Charset,
    word_charset: Charset,
    has_colour: bool,
    long_words: LongWords,
    /// The text of `--title`, until the first graph takes it.
    pub(crate) title: Option<String>,
    text: String,
}

impl Page {
    /// A page with no height and no colour.
    pub(crate) fn new(width: usize, charset: Charset) -> Self {
        Self {
            width,
            height: None,
            charset,
            word_charset: charset,
            has_colour: false,
            long_words: LongWords::Split,
            title: None,
            text: String::new(),
        }
    }

    /// A page that fills the window, except for `spare` rows and the row that the cursor ends on.
    pub(super) fn for_window(stream: Stream, charset: Charset, spare: usize) -> Self {
        Self {
            height: stream.height().map(|rows| rows.saturating_sub(spare).saturating_sub(1)),
            has_colour: stream.supports_colour(),
            ..Self::new(stream.width(), charset)
        }
    }

    /// A page for standard error. In a log, a long path is more useful whole than split.
    pub(super) fn for_messages(charset: Charset) -> Self {
        let is_log = !Stream::Err.is_terminal();
        let long_words = if is_log { LongWords::KeepWhole } else { LongWords::Split };
        Self { long_words, ..Self::new(Stream::Err.width(), charset) }
    }

    /// The same page, with other characters for graphs and tables than for words.
    pub(super) fn drawn_with(self, charset: Charset) -> Self {
        Self { charset, ..self }
    }

    /// The columns to fill.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Whether the page is shown on a terminal, and not sent to a pipe or a file.
    pub fn is_terminal(&self) -> bool {
        self.height.is_some()
    }

    /// How many more rows fit in the window, or `None` if the output is not a terminal.
    pub fn rows_left(&self) -> Option<usize> {
        self.height.map(|height| height.saturating_sub(self.rows()))
    }

    /// Adds a paragraph for each line of `text`. An indented line stays indented when it wraps.
    pub fn say(&mut self, text: impl AsRef<str>) {
        self.add_paragraphs(&text.as_ref().into());
    }

    /// Adds one line, however long, so that a command can be copied whole.
    pub(crate) fn say_unwrapped(&mut self, line: &str) {
        self.text += &self.plain(line);
        self.gap();
    }

    /// As [`say`](Self::say), for words with styles.
    pub fn write(&mut self, text: impl Into<Text>) {
        self.add_paragraphs(&text.into());
    }

    /// Writes `full`, or `brief` in a window that is too narrow to hold `full` on one line.
    pub fn write_briefly(&mut self, full: impl Into<Text>, brief: impl Into<Text>) {
        let full = full.into();
        let is_too_wide = self.height.is_some() && full.columns() > self.width;
        self.write(if is_too_wide { brief.into() } else { full });
    }

    /// Adds an empty line.
    pub fn gap(&mut self) {
        self.text.push('\n');
    }

    /// Adds a line with the seed, and how to use it.
    pub fn seed(&mut self, seed: Seed) {
        self.say(format!("Seed {seed} (replay with --seed)"));
    }

    /// Writes `body` and then `footer`. The footer's rows are set aside first, so that a graph in
    /// the body fills just what remains of the window.
    pub fn with_footer(&mut self, body: impl FnOnce(&mut Page), footer: impl FnOnce(&mut Page)) {
        // The footer is written first, but the title belongs to a graph in the body.
        let title = self.title.take();
        let footer = self.block(self.width, footer);
        self.title = title;

        let full_height = self.height;
        self.height = full_height.map(|height| height.saturating_sub(footer.rows()));
        body(self);
        self.height = full_height;
        self.text += &footer.text;
    }

    /// Writes `more` under what the page holds, or above it if `more` would push it off the screen.
    pub fn below_or_above(&mut self, more: impl FnOnce(&mut Page)) {
        let more = self.block(self.width, more);
        let fits = self.rows_left().is_none_or(|rows_left| more.rows() <= rows_left);
        let position = if fits { self.text.len() } else { 0 };
        self.text.insert_str(position, &more.text);
    }

    /// Writes `right` beside `left` if that leaves it `min_columns`, and otherwise under it.
    pub fn beside(
        &mut self,
        left: impl FnOnce(&mut Page),
        min_columns: usize,
        right: impl FnOnce(&mut Page),
    ) {
        let left = self.block(self.width, left);
        let indent = left.text.lines().map(columns).max().unwrap_or(0) + BLOCK_GAP;
        let right_width = self.width.saturating_sub(indent);
        if right_width < min_columns.max(1) {
            self.text += &left.text;
            right(self);
        } else {
            let right = self.block(right_width, right);
            self.text += &side_by_side(&left.text, indent, &right.text);
        }
    }

    /// Everything that has been written.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The words as this page would print them on one line.
    pub(crate) fn plain(&self, words: &str) -> String {
        charset::filter(&words.replace('\t', "    "), self.charset, self.word_charset)
    }

    /// As [`plain`](Self::plain), for words with styles.
    pub(super) fn filtered(&self, text: &Text) -> Text {
        text.map_words(&|words| self.plain(words))
    }

    fn rows(&self) -> usize {
        self.text.lines().count()
    }

    /// Lets `write` fill a separate page, as high as what is left of this one.
    fn block(&mut self, width: usize, write: impl FnOnce(&mut Page)) -> Self {
        let title = self.title.take();
        let mut block =
            Self { width, height: self.rows_left(), title, text: String::new(), ..*self };
        write(&mut block);
        self.title = block.title.take();
        block
    }

    fn add_paragraphs(&mut self, text: &Text) {
        for line in text.lines() {
            let line = self.filtered(&line);
            for row in wrap::rows(line.words(), self.width, self.long_words) {
                self.text += &" ".repeat(row.indent);
                for (words, style) in line.spans(row.range) {
                    self.add_span(words, style);
                }
                self.text.push('\n');
            }
        }
    }

    fn add_span(&mut self, words: &str, style: Option<Style>) {
        match style {
            Some(style) if self.has_colour => self.text.extend([style.escape(), words, RESET]),
            _ => self.text += words,
        }
    }
}

/// Joins two blocks of lines, with the right one starting at column `indent`.
fn side_by_side(left: &str, indent: usize, right: &str) -> String {
    let rows = left.lines().count().max(right.lines().count());
    let mut left_lines = left.lines();
    let mut right_lines = right.lines();
    let mut joined = String::new();
    for _ in 0..rows {
        let left = left_lines.next().unwrap_or("");
        let right = right_lines.next().unwrap_or("");
        let padding = if right.is_empty() { 0 } else { indent - columns(left) };
        joined += &format!("{left}{}{right}\n", " ".repeat(padding));
    }
    joined
}

#[cfg(test)]
mod tests {
    use super::*;

    fn coloured(width: usize) -> Page {
        Page { has_colour: true, ..Page::new(width, Charset::Unicode) }
    }

    #[test]
    fn a_style_continues_after_a_line_break_and_a_typed_escape_code_is_shown_as_text() {
        let mut page = coloured(12);
        page.write(Text::from("- one ") + Style::Strong.on("two three") + " \x1b");
        assert_eq!(page.text(), "- one \x1b[1mtwo\x1b[0m\n  \x1b[1mthree\x1b[0m\n  \\u{1b}\n");
    }

    #[test]
    fn blocks_stand_side_by_side_only_where_there_is_room() {
        let shown = |width: usize, min_columns: usize| {
            let mut page = coloured(width);
            let left = |page: &mut Page| page.write(Style::Strong.on("é") + "\nabc");
            page.beside(left, min_columns, |page| page.say("x"));
            page.text().replace("\x1b[1m", "").replace(RESET, "")
        };
        assert_eq!(shown(9, 4), "é    x\nabc\n");
        for (width, min_columns) in [(8, 4), (5, 0), (9, usize::MAX)] {
            assert_eq!(shown(width, min_columns), "é\nabc\nx\n");
        }
    }

    #[test]
    fn only_the_first_graph_gets_the_title_even_from_inside_a_block() {
        let mut page = Page { title: Some("Mine".into()), ..coloured(80) };
        let graph = |page: &mut Page| {
            let title = page.title.take();
            page.say(title.unwrap_or("Untitled".into()));
        };
        page.with_footer(|page| page.beside(|page| page.say("table"), 1, graph), graph);
        graph(&mut page);
        assert_eq!(page.text(), "table  Mine\nUntitled\nUntitled\n");
    }
}
