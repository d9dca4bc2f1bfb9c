/// Reads a file, and names it in any error.
package enum InputFile {
    package static func bytes(at path: String, limit: Int, truncating: Bool = false) throws(FileError) -> [UInt8] {
        try FileError.wrapping("read", path) { try Platform.contents(of: path, limit: limit, truncating: truncating) }
    }
}
