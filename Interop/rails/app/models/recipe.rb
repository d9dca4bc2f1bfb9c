class Recipe < ApplicationRecord
  has_many :taggings, dependent: :destroy
  has_many :labels, through: :taggings
  has_many :pairings, dependent: :destroy
  has_many :sides, through: :pairings, source: :label
  has_many :steps, dependent: :destroy
  has_many :remarks, as: :subject, dependent: :destroy
  accepts_nested_attributes_for :steps, allow_destroy: true

  def serializable_hash(options = nil) = super.merge("label_ids" => label_ids)
end
