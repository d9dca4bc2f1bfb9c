class Note < ApplicationRecord
  attribute :tags, :json, default: -> { [] }
  validates :title, presence: true
  validates :view_count, numericality: { greater_than_or_equal_to: 0 }, allow_nil: true
end
