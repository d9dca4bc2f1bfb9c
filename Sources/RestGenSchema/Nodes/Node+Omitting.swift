extension Node {
    /// A copy without the innermost thing that stands at `place`, or nil if nothing inside this node does.
    ///
    /// A map that is a key's value is emptied first, so that what refers to it still finds it.
    func omitting(_ place: SourceLocation) -> Node? {
        if var items {
            for index in items.indices {
                if let inner = items[index].omitting(place) {
                    items[index] = inner
                } else if items[index].location == place {
                    items.remove(at: index)
                } else {
                    continue
                }
                return Node(.sequence(items), at: location)
            }
        } else if var entries {
            for (index, entry) in entries.enumerated() {
                if let inner = entry.value.omitting(place) {
                    entries[index].value = inner
                } else if entry.value.location == place, entry.value.entries?.isEmpty == false {
                    entries[index].value = Node(.mapping([]), at: place)
                } else if entry.location == place || entry.value.location == place {
                    entries.remove(at: index)
                } else {
                    continue
                }
                return Node(.mapping(entries), at: location)
            }
        }
        return nil
    }
}
