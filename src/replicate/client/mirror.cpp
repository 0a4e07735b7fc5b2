#include "replicate/client/mirror.hpp"

#include "core/error.hpp"

namespace talus {
namespace {

constexpr std::size_t spare_asset_bytes = std::size_t{128} << 20;

std::string describe_want(const wire::Want& want) {
    const std::string place = describe_place(want.key, std::nullopt);
    return want.is_for_data ? "the data of " + place : place;
}

}  // namespace

void Mirror::disconnect() {
    is_connected_ = was_welcomed_ = has_sight_ = has_begun_ = false;
    requests_.clear();
    asked_.clear();
    refused_.clear();
    ++arrivals_;
}

void Mirror::connect() {
    disconnect();
    is_connected_ = true;
    acknowledged_ = 0;
    ++link_number_;
    nodes.drop_all();
    cache_.withdraw_offers();
    topics.doubt_all();
    assets.restart();
}

void Mirror::close() {
    nodes.drop_all();
    trim_assets(spare_asset_bytes);
}

Status Mirror::take_in(const wire::Welcome& welcome) {
    if (std::exchange(was_welcomed_, true)) return fail("the server sent its welcome twice");
    if (welcome.version != wire::version) {
        return fail(ErrorCode::unsupported,
                    "the server sends worlds in version {}, and this program takes version {}",
                    welcome.version, wire::version);
    }
    if (welcome_ && *welcome_ != welcome)
        return fail(ErrorCode::generator, "the server now has another world: join it afresh");
    welcome_ = welcome;
    topics.for_each_model([&](std::uint64_t hash) { assets.want(hash); });
    return {};
}

std::vector<wire::AssetRef> Mirror::assets_of_world() const {
    std::vector<wire::AssetRef> all{catalogue_ref_};
    if (welcome_) all.push_back(welcome_->land);
    if (!catalogue_) return all;
    for (const CatalogueEntry& entry : *catalogue_) all.push_back(entry.asset);
    return all;
}

Status Mirror::follow_assets() {
    if (const auto bytes = assets.find(catalogue_ref_.hash); !catalogue_ && bytes && *bytes) {
        auto decoded = decode_catalogue(**bytes);
        if (!decoded) return fail(decoded.error());
        catalogue_ = std::make_shared<const Catalogue>(std::move(*decoded));
    }
    lacking_.clear();
    for (const wire::AssetRef asset : assets_of_world()) {
        const auto bytes = assets.find(asset.hash);
        if (asset.hash == 0 || (bytes && *bytes)) continue;
        if (bytes) return fail(ErrorCode::not_found, "the server lacks an asset that it has named");
        assets.want(asset.hash);
        lacking_.insert(asset.hash);
    }
    return {};
}

Status Mirror::take_in(const wire::UseCatalogue& use) {
    if (std::exchange(catalogue_ref_, use.catalogue) != use.catalogue) catalogue_ = nullptr;
    if (!catalogue_ && use.catalogue.hash == 0) catalogue_ = std::make_shared<const Catalogue>();
    ++arrivals_;
    return follow_assets();
}

void Mirror::trim_assets(std::size_t budget) {
    absl::flat_hash_set<std::uint64_t> needed;
    for (const wire::AssetRef asset : assets_of_world()) needed.insert(asset.hash);
    topics.for_each_model([&](std::uint64_t hash) { needed.insert(hash); });
    assets.trim(needed, budget);
}

Status Mirror::take_in(const wire::AssetPiece& piece) {
    const auto has_ended = assets.add(piece);
    if (!has_ended) return fail(has_ended.error());
    ++arrivals_;
    if (!*has_ended) return {};
    if (assets.bytes() > 2 * spare_asset_bytes) trim_assets(spare_asset_bytes);
    // Each asset would otherwise cost a pass over the whole catalogue.
    const bool was_lacking = lacking_.erase(piece.asset.hash) > 0;
    const bool is_news = piece.asset.size == 0 || piece.asset.hash == catalogue_ref_.hash;
    return was_lacking && is_news ? follow_assets() : Status();
}

Status Mirror::take_in(const Sight& sight) {
    sight_ = sight;
    if (!std::exchange(has_sight_, true)) requests_.emplace_back(wire::Ready{});
    ++arrivals_;
    return {};
}

Status Mirror::take_in(const wire::Clock& clock) {
    tick_ = static_cast<std::int64_t>(clock.tick);
    tick_arrival_ = Clock::now();
    return {};
}

Status Mirror::take_in(const wire::PatchNode& patch) {
    const std::uint64_t shakes = nodes.shakes();
    Status patched = nodes.patch(patch);
    arrivals_ += nodes.shakes() - shakes;
    return patched;
}

Status Mirror::take_in(const wire::DropNode& drop) {
    nodes.drop(drop.key);
    ++arrivals_;
    return {};
}

Status Mirror::take_in(const wire::Answer& answer) {
    if (asked_.erase(answer.want) == 0) return fail("the server answered what was not asked");
    // What is withheld follows from the sight, which has come before this.
    if (answer.outcome > wire::Outcome::withheld && refused_.size() < wire::max_held_nodes)
        refused_[answer.want] = answer.outcome;
    ++arrivals_;
    return {};
}

Status Mirror::take_in(const wire::UseTopic& use) {
    arrivals_ += use.step == wire::UseTopic::complete ? 1 : 0;
    return topics.use(use);
}

Status Mirror::take_in(wire::PutEntity& put) {
    assets.want(put.model);
    return topics.put(std::move(put), tick_);
}

Status Mirror::take_in(const wire::Acknowledge& acknowledge) {
    acknowledged_ = std::max(acknowledged_, acknowledge.sequence);
    return {};
}

Status Mirror::take_in(const wire::Begun& /*begun*/) {
    if (!has_sight_) return fail("the server began before it said where the player is");
    has_begun_ = true;
    topics.begun();
    ++arrivals_;
    return {};
}

Status Mirror::apply(DecodedBatch batch) {
    if (!is_connected_) return fail(ErrorCode::io, "the replica is not connected");
    const std::uint64_t arrivals_before = arrivals_;
    const auto take = [&]<class Op>(Op& op) -> Status {
        if (!was_welcomed_ && !std::is_same_v<Op, wire::Welcome>)
            return fail("the server did not begin with a welcome");
        if constexpr (std::is_same_v<Op, wire::WholeNode>) {
            DecodedNode node = std::move(batch.nodes.front());
            batch.nodes.pop_front();
            ++arrivals_;
            return nodes.put(node.header, std::move(node.cells), std::move(node.encoded));
        } else {
            return take_in(op);
        }
    };
    Status applied;
    for (auto op = batch.ops.begin(); applied && op != batch.ops.end(); ++op) {
        applied = std::visit(take, *op);
        if (nodes.bytes() + topics.bytes() > memory_limit_ ||
            assets.bytes() > 2 * wire::max_asset_bytes) {
            applied = fail(ErrorCode::too_large,
                           "the server has sent more than there is room for: lower the detail, or "
                           "raise the memory budget");
        }
    }
    if (Status ended = topics.end_batch(); applied) applied = std::move(ended);
    if (applied && arrivals_ != arrivals_before) ask_for_watched();
    return applied;
}

Status Mirror::check_allowed(const wire::Want& want) const {
    if (!is_connected_) {
        return fail(ErrorCode::io, "{} cannot be read while the server is not connected",
                    describe_want(want));
    }
    if (const auto refused = refused_.find(want); refused != refused_.end()) {
        if (refused->second == wire::Outcome::too_large)
            return fail(ErrorCode::too_large, "the server has no room to send {}",
                        describe_want(want));
        return fail(ErrorCode::damaged, "the server cannot read {}", describe_want(want));
    }
    const bool is_allowed = want.is_for_data ? sight_.sees_everywhere || sight_.is_near(want.key)
                                             : sight_.may_see(*nodes.look_up(want.key).missing);
    if (has_sight_ && !is_allowed) {
        return fail(ErrorCode::not_found,
                    "the server withholds {}, which is too far from the player",
                    describe_want(want));
    }
    return {};
}

Result<bool> Mirror::want(const wire::Want& want, bool is_urgent) {
    if (want.is_for_data ? topics.column(want.key).has_value() : !nodes.look_up(want.key).missing)
        return true;
    if (const Status allowed = check_allowed(want); !allowed) return fail(allowed.error());
    constexpr std::size_t kept_for_reads = 64;
    const std::size_t room = wire::max_wants - (is_urgent ? 0 : kept_for_reads);
    if (has_sight_ && asked_.size() < room && asked_.insert(want).second)
        requests_.emplace_back(want);
    return false;
}

void Mirror::watch(const Camera& camera) {
    if (!camera.check()) return;
    if (watched_ && length(watched_->position - camera.position) < Sight::step &&
        watched_->distance == camera.distance && watched_->detail == camera.detail)
        return;
    watched_ = camera;
    ask_for_watched();
}

void Mirror::ask_for_watched() {
    if (!watched_ || !has_sight_) return;
    const Camera& camera = *watched_;
    const auto is_seen = [&](NodeKey key) {
        const double reach =
            std::min(Sight::reach_of(camera.detail, key.lod),
                     camera.distance + std::min<double>(2 * key.span(), camera.distance));
        return horizontal_distance(key, camera.position) < reach && sight_.may_see(key);
    };
    for (const NodeKey key : nodes.missing_around(camera.position, 2 * camera.distance, is_seen))
        std::ignore = want({key});
}

std::vector<std::string> Mirror::take_messages() {
    std::vector<std::string> messages;
    if (!has_messages()) return messages;
    const auto send = [&](const wire::ClientOp& op) {
        const std::string bytes = wire::client_op(op);
        if (messages.empty() || messages.back().size() + bytes.size() > max_replication_message)
            messages.emplace_back();
        messages.back() += bytes;
    };
    const auto offer = [&](NodeKey key) {
        if (const auto hash = cache_.offer(key)) send(wire::Offer{key, *hash});
    };
    for (const std::uint64_t hash : assets.take_requests()) send(wire::WantAsset{hash});
    for (const wire::ClientOp& op : std::exchange(requests_, {})) {
        if (std::holds_alternative<wire::Ready>(op)) {
            for (const NodeKey key : cache_.keys()) {
                if (sight_.is_near(key)) offer(key);
            }
        } else if (const auto* want = std::get_if<wire::Want>(&op);
                   want != nullptr && !want->is_for_data) {
            for (int lod = max_lod; lod >= want->key.lod; --lod) offer(ancestor_of(want->key, lod));
        }
        send(op);
    }
    return messages;
}

bool Mirror::is_waiting() const {
    return is_connected_ && (!has_begun_ || !asked_.empty() || assets.is_waiting());
}

double Mirror::progress() const {
    if (has_assets()) return 1;
    double there = 0;
    double all = 1;
    for (const wire::AssetRef asset : assets_of_world()) {
        there += static_cast<double>(assets.bytes_of(asset));
        all += static_cast<double>(asset.size);
    }
    return there / all;
}

}  // namespace talus
