import RestGenRuntime

extension LiveStore {
    /// A store whose objects and lists start from what the cache has, marked stale, and keep it up to date.
    public convenience init(_ client: RESTClient, cache: LiveCache?, clock: any Clock<Duration> = ContinuousClock()) {
        self.init(client, archive: cache, clock: clock)
    }
}
