//! Writing an SVG document: shapes and text on a white sheet that grows downward.
//!
//! The sheet is as wide as a slide, and its text is large enough to read on a projector.
//! `attributes` are written into the element as they are, so they never hold a user's text.

use crate::term::Style;
use crate::text::printable;

pub(crate) const WIDTH: f64 = 960.0;
/// With this height, the sheet has the shape of a 16:9 slide.
pub(super) const SLIDE_HEIGHT: f64 = 540.0;
const BOTTOM_MARGIN: f64 = 16.0;
/// The empty space at the left and right of titles and captions.
pub(crate) const MARGIN: f64 = 24.0;
pub(super) const TEXT_WIDTH: f64 = WIDTH - 2.0 * MARGIN;
pub(crate) const LINE_HEIGHT: f64 = 26.0;
/// Added to y, this centres ordinary text on y.
pub(crate) const TEXT_MIDDLE: f64 = 6.0;

/// The size and weight of a text.
#[derive(Clone, Copy)]
pub(super) struct Font {
    size: f64,
    is_bold: bool,
}

impl Font {
    pub(super) const PLAIN: Self = Self { size: 18.0, is_bold: false };
    pub(super) const BOLD: Self = Self { size: 18.0, is_bold: true };
    const TITLE: Self = Self { size: 26.0, is_bold: true };
    const CAPTION: Self = Self { size: 15.0, is_bold: false };

    /// An estimate of the width in pixels. The viewer chooses the typeface, so this allows for a
    /// wide one, DejaVu Sans.
    pub(super) fn width(self, words: &str) -> f64 {
        let ems = |character: char| match character {
            'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | ':' | ';' | '\'' => 0.33,
            'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '-' | '/' | '!' => 0.42,
            'm' | 'w' | 'M' | 'W' | '%' | '@' => 1.0,
            'a'..='z' | '0'..='9' => 0.64,
            _ if character.is_ascii() => 0.84,
            _ if character.is_lowercase() => 0.75,
            _ => 1.0,
        };
        let widening = if self.is_bold { 1.14 } else { 1.0 };
        self.size * widening * printable(words).chars().map(ems).sum::<f64>()
    }

    /// Breaks the words into lines of at most `width` pixels.
    pub(super) fn wrap(self, words: &str, width: f64) -> Vec<String> {
        let words = printable(words);
        // textwrap counts columns, not pixels, so try fewer and fewer until every line fits.
        let most_columns = (width / self.width("i")) as usize;
        let mut attempts = (1..=most_columns).rev().map(|columns| textwrap::wrap(&words, columns));
        let lines = attempts.find(|lines| lines.iter().all(|line| self.width(line) <= width));
        lines.unwrap_or_default().into_iter().map(String::from).collect()
    }

    fn line_height(self) -> f64 {
        (LINE_HEIGHT * self.size / Self::PLAIN.size).round()
    }

    pub(super) fn attributes(self) -> String {
        let weight = if self.is_bold { "bold" } else { "normal" };
        format!(r#"font-size="{}" font-weight="{weight}""#, self.size)
    }
}

/// Pixels from the left and from the top.
pub(crate) type Pixel = (f64, f64);

/// Which part of a text is at its position.
#[derive(Clone, Copy)]
pub(crate) enum Anchor {
    Start,
    Middle,
    End,
}

#[derive(Default)]
pub(crate) struct Svg {
    body: String,
    /// How far down the sheet is filled.
    pub bottom: f64,
}

impl Svg {
    /// Adds a title under what is there. One that would take over two lines gets smaller letters.
    pub(crate) fn title(&mut self, title: &str) {
        let is_long = Font::TITLE.wrap(title, TEXT_WIDTH).len() > 2;
        self.bottom += 8.0;
        self.paragraph(title, if is_long { Font::BOLD } else { Font::TITLE }, "#000");
        self.bottom += 4.0;
    }

    /// Adds small grey text under what is there.
    pub(crate) fn caption(&mut self, caption: &str) {
        self.paragraph(caption, Font::CAPTION, "#555");
    }

    /// The height that this caption and the margin under it will take.
    pub(super) fn footer_height(caption: &str) -> f64 {
        let lines = Font::CAPTION.wrap(caption, TEXT_WIDTH).len();
        lines as f64 * Font::CAPTION.line_height() + BOTTOM_MARGIN
    }

    fn paragraph(&mut self, words: &str, font: Font, colour: &str) {
        let attributes = format!(r#"{} fill="{colour}""#, font.attributes());
        for line in font.wrap(words, TEXT_WIDTH) {
            self.bottom += font.line_height();
            self.text((MARGIN, self.bottom), Anchor::Start, &line, &attributes);
        }
    }

    /// Adds one line of text, with its baseline at the position.
    pub(crate) fn text(&mut self, (x, y): Pixel, anchor: Anchor, words: &str, attributes: &str) {
        let anchor = match anchor {
            Anchor::Start => "start",
            Anchor::Middle => "middle",
            Anchor::End => "end",
        };
        let words = escaped(words);
        self.element(&format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" {attributes}>{words}</text>"#
        ));
    }

    /// Adds text that reads upward, centred on the position.
    pub(crate) fn vertical_text(&mut self, (x, y): Pixel, words: &str) {
        self.text((-y, x), Anchor::Middle, words, r#"transform="rotate(-90)""#);
    }

    pub(crate) fn line(&mut self, points: &[Pixel], attributes: &str) {
        let points = point_list(points);
        self.element(&format!(
            r#"<polyline points="{points}" fill="none" stroke-linejoin="round" {attributes}/>"#
        ));
    }

    pub(crate) fn polygon(&mut self, corners: &[Pixel], attributes: &str) {
        self.element(&format!(r#"<polygon points="{}" {attributes}/>"#, point_list(corners)));
    }

    /// Adds the rectangle between two opposite corners.
    pub(crate) fn rectangle(&mut self, from: Pixel, to: Pixel, attributes: &str) {
        let (x, y) = (from.0.min(to.0), from.1.min(to.1));
        let (width, height) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
        self.element(&format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" {attributes}/>"#
        ));
    }

    pub(crate) fn circle(&mut self, (x, y): Pixel, radius: f64, attributes: &str) {
        self.element(&format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {attributes}/>"#));
    }

    /// Shows only the part of what `draw` adds that is between two opposite corners.
    pub(crate) fn clipped(&mut self, from: Pixel, to: Pixel, draw: impl FnOnce(&mut Self)) {
        // No two clip paths of one document have the same corner.
        let id = format!("clip-{:.0}-{:.0}", from.0, from.1);
        self.element(&format!(r#"<clipPath id="{id}">"#));
        self.rectangle(from, to, "");
        self.element(&format!(r#"</clipPath><g clip-path="url(#{id})">"#));
        draw(self);
        self.element("</g>");
    }

    fn element(&mut self, element: &str) {
        self.body += element;
        self.body.push('\n');
    }

    /// The whole document. `title` is what a screen reader calls it.
    pub(crate) fn finish(self, title: &str) -> String {
        let height = (self.bottom + BOTTOM_MARGIN).round();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
             viewBox=\"0 0 {WIDTH} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             font-size=\"{}\" role=\"img\">\n<title>{}</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{}</svg>\n",
            Font::PLAIN.size,
            escaped(title),
            self.body
        )
    }
}

/// The colour of a style. Most are from Okabe and Ito's palette for colour-blind readers.
pub(crate) fn colour(style: Option<Style>) -> &'static str {
    match style {
        Some(Style::Simulated | Style::Series1) => "#0072b2",
        Some(Style::Exact | Style::Series2) => "#d55e00",
        Some(Style::You | Style::Series3) => "#009e73",
        Some(Style::Computer | Style::Series4) => "#cc79a7",
        Some(Style::Series5) => "#e69f00",
        Some(Style::Series6) => "#56b4e9",
        Some(Style::Series8) => "#882255",
        Some(Style::Likely) => "#777",
        _ => "#000",
    }
}

/// Keeps whatever a user wrote from being read as markup.
fn escaped(words: &str) -> String {
    // XML allows neither of these two characters.
    let words = printable(words).replace(['\u{fffe}', '\u{ffff}'], "?");
    words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn point_list(points: &[Pixel]) -> String {
    let pairs: Vec<String> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    pairs.join(" ")
}
