/// What servers call the parts of a page, in lower case and without punctuation. The surest of each kind come first.
package enum PageWords {
    package static let pageNumbers: [String] = words(
        "page pagenumber pageindex pagenum pageno pagenr currentpage pageid")
    package static let offsets: [String] = words("offset skip skipcount pageoffset startindex startrow firstresult")
    /// Offsets only beside a size, since they also name times.
    static let looseOffsets: [String] = words("startat start first from")
    package static let cursors: [String] = words(
        """
        cursor pagetoken pagecursor nexttoken nextpagetoken nextcursor startcursor continuationtoken continuation \
        paginationtoken paginationkey skiptoken continue marker bookmark scrollid startingafter startafter afterid \
        aftercursor pageafter
        """)
    /// Cursors only where the reply gives one.
    static let looseCursors: [String] = words("after next nextpage token page offset start from")
    /// Cursors that are the key of the last item.
    static let itemCursors: [String] = words("startingafter startafter afterid")
    package static let sizes: [String] = words(
        """
        perpage pagesize limit size take top maxresults maxresultcount maxitems maxpagesize pagelimit itemsperpage \
        resultsperpage pagelen per max count rows
        """)

    static let nextAddresses: [String] = words(
        "nexturl nextpageurl nextpageuri nextlink nextpagelink nexthref nexturi odatanextlink hydranext")
    package static let nextCursors: [String] = words(
        """
        nextcursor nextpagetoken nextpagecursor nexttoken nextcontinuationtoken nextmarker nextkey nextafter \
        continuationtoken continuation continue endcursor aftercursor
        """)
    static let moreFlags: [String] = words(
        "hasmore hasnext hasnextpage hasmorepages hasmoreitems hasmoreresults more moreavailable istruncated next")
    static let lastFlags: [String] = words("last islast islastpage lastpage")
    static let pageCounts: [String] = words("totalpages totalpage pagecount pagescount numpages pages lastpage")
    static let totals: [String] = words(
        """
        total totalcount totalelements totalitems totalrecords totalrecordcount totalresults totalsize totalrows \
        totalentries totaldocs totalhits totalitemcount odatacount hydratotalitems
        """)

    /// Objects that hold what a reply says of its page.
    package static let holders: Set<String> = Set(
        words(
            "meta metadata links pagination paging page pageinfo pagemeta cursor cursors next responsemetadata hydraview"
        )
    )
    /// The usual names of the list itself.
    package static let lists: Set<String> = Set(
        words(
            "content data docs edges elements entries hydramember items list objects records resources result results rows value values"
        )
    )
    /// Lists that stand beside the one that is paged.
    package static let sideLists: Set<String> = Set(
        words("aggregations errors facets filters included links messages schemas sort unreachable warnings"))

    private static let parameters: Set<String> = Set(pageNumbers + offsets + cursors + sizes)
    private static let facts: Set<String> = parameters.union(holders).union(
        [
            nextAddresses, nextCursors, moreFlags, lastFlags, pageCounts, totals,
            words(
                """
                object url kind success path from to first empty number numberofelements pageable sort sortkey \
                sortdirection schemas firstid lastid itemcount nextpage nextoffset prev previous prevpage previouspage \
                prevcursor previouscursor hasprev hasprevious hasprevpage haspreviouspage isfirst isfirstpage \
                firstpageurl lastpageurl prevpageurl previouspageurl pagingcounter startat
                """),
        ].joined())

    package static func word(_ name: String) -> String {
        String(
            decoding: name.lowercased().utf8.filter { $0 &- 0x61 < 26 || $0 &- 0x30 < 10 || $0 > 0x7F }, as: UTF8.self)
    }

    static func isParameter(_ word: String) -> Bool { parameters.contains(word) }

    /// Whether a member beside the list `list` tells of the page, and is not data that a caller would miss.
    package static func isFact(_ name: String, beside list: String) -> Bool {
        facts.contains(word(name)) || word(name) == word(list) + "count"
    }

    private static func words(_ text: String) -> [String] { text.split(separator: " ").map(String.init) }
}
