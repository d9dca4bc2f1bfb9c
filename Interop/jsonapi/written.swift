import RestGenRuntime

/// Checks what press.yaml says and the app's document does not.
@MainActor func checkOwnParts(_ press: PressClient, _ counter: RequestCounter, writer: Writer) async {
    await expect("an order holds on every page", gives: Array((1...23).reversed())) {
        try await all(press.stories.all(Story.Query(sort: .descending(.pageCount)))).map(\.pageCount)
    }
    await expect("children are loaded by a filter", gives: 12) {
        try await all(press.writers.allStories(of: writer.id)).count
    }
    await expect("children come with their parent", gives: [12, 1]) {
        let before = counter.count
        let found = try await press.writers.get(writer.id, include: [.stories])
        return [try await press.writers.stories(of: found.id).count, counter.count - before]
    }
}
