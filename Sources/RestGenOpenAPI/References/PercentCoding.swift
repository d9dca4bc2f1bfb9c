/// The escapes of URLs, without the whole of Foundation, which the plugin's tool would have to compile against and load.
enum PercentCoding {
    /// A `%` that starts no escape stays as it is.
    static func decoded(_ bytes: ArraySlice<UInt8>) -> [UInt8] {
        var (result, index) = ([UInt8](), bytes.startIndex)
        while index < bytes.endIndex {
            if bytes[index] == 0x25, index + 2 < bytes.endIndex,
                let byte = UInt8(String(decoding: bytes[index + 1...index + 2], as: UTF8.self), radix: 16)
            {
                result.append(byte)
                index += 3
            } else {
                result.append(bytes[index])
                index += 1
            }
        }
        return result
    }

    /// The text as it is if its escapes are not UTF-8.
    static func decoded(_ text: String) -> String {
        let bytes = decoded(Array(text.utf8)[...])
        let result = String(decoding: bytes, as: UTF8.self)
        return result.utf8.elementsEqual(bytes) ? result : text
    }

    /// The text as one segment of a path.
    static func segment(_ text: String) -> String {
        text.utf8.map { byte in
            let isPlain = (byte | 0x20) &- 0x61 < 26 || "0123456789-._~!$&'()*+,;=@".utf8.contains(byte)
            return isPlain
                ? String(Unicode.Scalar(byte)) : (byte < 16 ? "%0" : "%") + String(byte, radix: 16, uppercase: true)
        }.joined()
    }
}
