//! Files that a release could read are still read.

#[test]
fn utf16_is_read_without_a_byte_order_mark() {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = "a café’s\r\nend\n".encode_utf16().flat_map(to_bytes).collect();
        std::fs::write(&path, bytes).unwrap();
        assert_eq!(dice_core::file::read_text(&path, 1).unwrap(), "a café’s\nend\n");
    }
}
