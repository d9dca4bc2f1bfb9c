class StepsController < GraphController
end
