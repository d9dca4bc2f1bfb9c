/// The media types of the files that apps commonly upload. Linux has no registry to ask.
enum MediaTypes {
    private static let table: String = """
        aac audio/aac, avif image/avif, bmp image/bmp, css text/css, csv text/csv, doc application/msword, \
        docx application/vnd.openxmlformats-officedocument.wordprocessingml.document, epub application/epub+zip, \
        flac audio/flac, gif image/gif, gz application/gzip, heic image/heic, heif image/heif, htm text/html, \
        html text/html, ics text/calendar, jpeg image/jpeg, jpg image/jpeg, js text/javascript, json application/json, \
        jsonl application/jsonl, m4a audio/mp4, m4v video/mp4, md text/markdown, mov video/quicktime, mp3 audio/mpeg, \
        mp4 video/mp4, ogg audio/ogg, pdf application/pdf, png image/png, \
        pptx application/vnd.openxmlformats-officedocument.presentationml.presentation, rtf application/rtf, \
        svg image/svg+xml, tar application/x-tar, tif image/tiff, tiff image/tiff, txt text/plain, \
        usdz model/vnd.usdz+zip, vcf text/vcard, wav audio/wav, webm video/webm, webp image/webp, \
        xls application/vnd.ms-excel, xlsx application/vnd.openxmlformats-officedocument.spreadsheetml.sheet, \
        xml application/xml, yaml application/yaml, yml application/yaml, zip application/zip
        """

    static func type(forExtension name: String) -> String? {
        let prefix = name.lowercased() + " "
        return table.split(separator: ", ").first { $0.hasPrefix(prefix) }.map { String($0.dropFirst(prefix.count)) }
    }
}
