/// Why a call to the operating system failed, in words that can follow a path.
struct SystemError: Error, CustomStringConvertible {
    let description: String
}
