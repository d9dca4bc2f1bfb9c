/// A file that an option names.
package enum InputFile {
    package static func bytes(at path: String, limit: Int) throws(FileError) -> [UInt8] {
        try FileError.wrapping("read", path) { () throws(SystemError) in try Platform.read(path, limit: limit) }
    }
}
