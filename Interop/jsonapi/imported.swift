import RestGenRuntime

/// Checks what the app's document says otherwise than press.yaml does.
@MainActor func checkOwnParts(_ press: PressClient, _ counter: RequestCounter, writer: Writer) async {
    await expect("an order is passed as text", gives: true) {
        _ = try await press.stories.list(Story.Query(sort: "-page-count"))
        return counter.last?.query == "sort=-page-count"
    }
}
