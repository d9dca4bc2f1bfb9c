extension String {
    /// With the dashes that some servers leave out of a UUID. Text of any other length is unchanged.
    package var withUUIDDashes: String {
        utf8.count == 32 ? enumerated().map { [8, 12, 16, 20].contains($0) ? "-\($1)" : "\($1)" }.joined() : self
    }
}
