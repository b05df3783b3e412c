//! Turns our SVG into PNG, with the crate resvg.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use super::Failure;

/// The width of a full-HD slide, in pixels.
const WIDTH: u32 = 1920;

/// What `sans-serif` should mean on a system without Helvetica or Arial, best first.
const SANS_SERIF_FAMILIES: [&str; 3] = ["Liberation Sans", "Noto Sans", "DejaVu Sans"];

/// Draws the picture, and returns the bytes of its file.
pub(super) fn from_svg(svg: &str) -> Result<Vec<u8>, Failure> {
    let fonts = system_fonts()?;
    let font_resolver = FontdbResolver::new(|| fonts);
    let resolvers = Resolvers { font: &font_resolver, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(cannot_draw)?;

    let scale = WIDTH as f32 / tree.size().width();
    let height = (tree.size().height() * scale).floor() as u32;
    let mut pixels = Pixmap::new(WIDTH, height).ok_or_else(|| cannot_draw("it is too tall"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(cannot_draw)
}

/// The installed fonts. Having none is an error, since resvg would silently draw no text.
pub(super) fn system_fonts() -> Result<Database, Failure> {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    with_sans_serif(fonts)
}

fn with_sans_serif(mut fonts: Database) -> Result<Database, Failure> {
    let faces = fonts.faces().flat_map(|face| &face.families);
    let installed: Vec<&str> = faces.map(|(family, _language)| family.as_str()).collect();
    let preferred = SANS_SERIF_FAMILIES.iter().find(|family| installed.contains(family));
    let Some(family) = preferred.or(installed.first()).map(ToString::to_string) else {
        return Err(cannot_draw("no font is installed. Install one, or use --svg."));
    };
    fonts.set_sans_serif_family(family);
    Ok(fonts)
}

fn cannot_draw(cause: impl ToString) -> Failure {
    Failure::Runtime(format!("cannot draw the PNG picture: {}", cause.to_string()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_drawn_at_the_width_of_a_slide() {
        let svg = r#"<svg xmlns="http://www.w3.org/2000/svg" width="960" height="54">
            <text y="40" font-family="sans-serif">Seed 1</text></svg>"#;
        let picture = Pixmap::decode_png(&from_svg(svg).unwrap()).unwrap();
        assert_eq!((picture.width(), picture.height()), (1920, 108));
        assert!(picture.pixels().iter().any(|pixel| pixel.is_opaque()));
    }

    #[test]
    fn having_no_font_is_an_error() {
        let failure = with_sans_serif(Database::new()).unwrap_err();
        assert!(failure.to_string().contains("no font is installed"), "{failure}");
    }
}
