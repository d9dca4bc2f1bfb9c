class PairingsController < GraphController
end
