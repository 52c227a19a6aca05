<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_TW">
<context>
<name>FitScope</name>
<message>
<source>Mean</source>
<translation>平均值</translation>
</message>
<message>
<source>Commonest class</source>
<translation>最常見類別</translation>
</message>
<message>
<source>Linear model</source>
<translation>線性模型</translation>
</message>
<message>
<source>Last value</source>
<translation>上一個值</translation>
</message>
<message>
<source>Last season</source>
<translation>上一週期</translation>
</message>
<message>
<source>Train the model first.</source>
<translation>請先訓練模型。</translation>
</message>
<message>
<source>The log drifts, so the score holds for {n:row|rows} after the training rows. Refit on all rows to predict the next ones.</source>
<translation>紀錄存在漂移，因此該指標適用於訓練資料之後的 {n:,} 列。要預測接下來的資料列，請用所有資料列重新擬合。</translation>
</message>
<message>
<source>The log drifts, so the score holds for the next {n:row|rows}. Later errors may be larger.</source>
<translation>紀錄存在漂移，因此該指標適用於接下來的 {n:,} 列。更晚的誤差可能更大。</translation>
</message>
<message>
<source>The model never predicts {names}.</source>
<translation>模型從不預測{names}。</translation>
</message>
<message>
<source>A baseline does better on rows that were not trained on. {name}: {measure} {theirs}, against this model's {own}.</source>
<translation>在未參與訓練的資料上，基準模型表現更好。{name}：{measure} 為 {theirs}，而此模型為 {own}。</translation>
</message>
<message>
<source>The number of folds</source>
<translation>折數</translation>
</message>
<message>
<source>There are too few rows to cross-validate.</source>
<translation>資料太少，無法交叉驗證。</translation>
</message>
<message>
<source>Training diverged in one of the folds. Try a smaller rate.</source>
<translation>訓練在其中一折發散了。請嘗試更小的學習率。</translation>
</message>
<message>
<source>Cross-validation repeats the training, so train the model first.</source>
<translation>交叉驗證會重複訓練過程，請先訓練模型。</translation>
</message>
<message>
<source>Training afresh does clearly better than the present weights, so a cross-validated score would flatter them. Reset and train again first.</source>
<translation>重新訓練的結果明顯優於目前的權重，交叉驗證的分數會高估它們。請先重設並重新訓練。</translation>
</message>
<message>
<source>The learning rate is too high: at {rate}, the loss blew up instead of falling.</source>
<translation>學習率太大：設為 {rate} 時，損失不降反而暴增。</translation>
</message>
<message>
<source>The training {measure} is {now}, and a trial of this change reached {then}.</source>
<translation>訓練集 {measure} 為 {now}，而依此更動試跑達到了 {then}。</translation>
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where the linear model reaches {then}.</source>
<translation>最佳化失敗：訓練集 {measure} 為 {now}，而線性模型能達到 {then}。</translation>
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where run {run} reached {then} with a network that is no larger.</source>
<translation>最佳化失敗：訓練集 {measure} 為 {now}，而實驗 {run} 中同樣大或更小的網路達到了 {then}。</translation>
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where the same network reached {then} in a trial with other settings.</source>
<translation>最佳化失敗：訓練集 {measure} 為 {now}，而同一網路換用其他設定試跑，達到了 {then}。</translation>
</message>
<message>
<source>Train as in the trial</source>
<translation>依試跑的設定訓練</translation>
</message>
<message>
<source>Optimisation has failed: the training {measure} is {now}, where other values of the same parameters reach {then}.</source>
<translation>最佳化失敗：訓練集 {measure} 為 {now}，而這些參數取其他值可達 {then}。</translation>
</message>
<message>
<source>Go to the best fit</source>
<translation>回到最佳擬合</translation>
</message>
<message>
<source>Model bias: this formula misses a pattern.</source>
<translation>模型偏差：這個公式漏掉了某種規律。</translation>
</message>
<message>
<source>Try a network</source>
<translation>試試神經網路</translation>
</message>
<message>
<source>Overfitting: the {measure} is {now} on training rows but {then} on held-out rows, so the model is learning the noise.</source>
<translation>過度擬合：{measure} 在訓練集上為 {now}，在驗證集上卻為 {then}，模型正在學習雜訊。</translation>
</message>
<message>
<source>The held-out rows differ from the training rows: the {measure} goes from {now} to {then}. Predicting from the most similar training rows fails there too.</source>
<translation>驗證集與訓練集分布不同：{measure} 從 {now} 變為 {then}。用最相似的訓練資料來預測，同樣不準。</translation>
</message>
<message>
<source>See the errors</source>
<translation>查看誤差</translation>
</message>
<message>
<source>Compare a random split</source>
<translation>與隨機切分比較</translation>
</message>
<message>
<source>Its training {measure} is {now}, and the noise allows {then} or better.</source>
<translation>訓練集 {measure} 為 {now}，而依雜訊的大小至少可達 {then}。</translation>
</message>
<message>
<source>accuracy</source>
<translation>準確率</translation>
</message>
<message>
<source>log loss</source>
<translation>對數損失</translation>
</message>
<message>
<source>In {names}, missing values seem to be written as {codes}.</source>
<translation>{names} 中的遺漏值似乎寫成了 {codes}。</translation>
</message>
<message>
<source>Treat as missing</source>
<translation>視為遺漏值</translation>
</message>
<message>
<source>The values of {names} span several powers of ten, so the model can hardly tell the small ones apart.</source>
<translation>{names} 的值跨越好幾個數量級，模型很難區分其中較小的值。</translation>
</message>
<message>
<source>Use a log scale</source>
<translation>使用對數刻度</translation>
</message>
<message>
<source>“{target}” follows almost exactly from {names}. Unless that is known beforehand, it gives the answer away.</source>
<translation>由 {names} 幾乎可以精確算出「{target}」。除非事先就能得知，否則等於洩漏了答案。</translation>
</message>
<message>
<source>Leave out</source>
<translation>排除</translation>
</message>
<message>
<source>“{name}” is a category, so it has no range.</source>
<translation>「{name}」是類別，沒有數值範圍。</translation>
</message>
<message>
<source>The range of “{name}” runs backwards, from {low} to {high}.</source>
<translation>「{name}」的範圍寫反了：從 {low} 到 {high}。</translation>
</message>
<message>
<source>“{name}” has both a value and a range. Give one.</source>
<translation>「{name}」同時有固定值和範圍。請只指定其中一種。</translation>
</message>
<message>
<source>The model has no “{name}”. Choose from {names}.</source>
<translation>模型中沒有「{name}」。請從 {names} 中選擇。</translation>
</message>
<message>
<source>“{text}” is not a category of “{name}”. Choose from {names}.</source>
<translation>「{text}」不是「{name}」的類別。請從 {names} 中選擇。</translation>
</message>
<message>
<source>“{name}” needs a number within ±1e100.</source>
<translation>「{name}」需要一個 ±1e100 以內的數。</translation>
</message>
<message>
<source>The model predicts several things. Choose a target from {names}.</source>
<translation>模型有多個輸出。請從 {names} 中選擇一個目標。</translation>
</message>
<message>
<source>Probability of {name}</source>
<translation>{name} 的機率</translation>
</message>
<message>
<source>A probability lies between 0 and 1, as in 0.9 or 90%.</source>
<translation>機率介於 0 和 1 之間，例如 0.9 或 90%。</translation>
</message>
<message>
<source>Ask for one thing: a value, the highest output or the lowest.</source>
<translation>請只選一項：給定值、最大輸出或最小輸出。</translation>
</message>
<message>
<source>There is nothing to solve for. Leave an input that is a number free.</source>
<translation>沒有可求解的量。請至少讓一個數值輸入不固定。</translation>
</message>
<message>
<source>At most {limit:,} inputs can be free. Set the others.</source>
<translation>最多可有 {limit:,} 個輸入不固定。請固定其餘的輸入。</translation>
</message>
<message>
<source>The categories are too many to list, so they were chosen too.</source>
<translation>類別太多，無法逐一列出，因此也一併求解。</translation>
</message>
<message>
<source>Further from the training rows, the model goes to {value}.</source>
<translation>若允許遠離訓練資料，模型可達 {value}。</translation>
</message>
<message>
<source>There is no solution for {groups}.</source>
<translation>{groups} 無解。</translation>
</message>
<message>
<source>The model is undefined everywhere within these limits.</source>
<translation>模型在此範圍內處處無定義。</translation>
</message>
<message>
<source>No inputs within the limits give {value}. “{name}” goes from {low} to {high} there, but jumps over that value.</source>
<translation>範圍內沒有輸入能得到 {value}。「{name}」在其中從 {low} 變到 {high}，但略過了該值。</translation>
</message>
<message>
<source>No inputs within the limits give {value}. “{name}” only goes from {low} to {high} there.</source>
<translation>範圍內沒有輸入能得到 {value}。「{name}」在其中只能取 {low} 到 {high}。</translation>
</message>
<message>
<source>The data is not scaled.</source>
<translation>資料沒有標準化。</translation>
</message>
<message>
<source>Try scaled data</source>
<translation>試試標準化</translation>
</message>
<message>
<source>Try the usual start</source>
<translation>試試「配合資料」初始化</translation>
</message>
<message>
<source>Symmetry: the neurons of layer {layer} started alike, so they learn alike.</source>
<translation>對稱：第 {layer} 層的神經元起點相同，所以學到的也相同。</translation>
</message>
<message>
<source>Vanishing gradients: the first layer began with {share} of the output's gradient.</source>
<translation>梯度消失：開始時，第一層的梯度只有輸出處的 {share} 倍。</translation>
</message>
<message>
<source>Try ReLU, started by He's rule</source>
<translation>試試 ReLU 加 He 初始化</translation>
</message>
<message>
<source>Try fewer layers</source>
<translation>試試減少層數</translation>
</message>
<message>
<source>L2</source>
<translation>L2</translation>
</message>
<message>
<source>Dropout</source>
<translation>Dropout</translation>
</message>
<message>
<source>L1</source>
<translation>L1</translation>
</message>
<message>
<source>{name} is too strong at {value}.</source>
<translation>{name} 取 {value} 太強了。</translation>
</message>
<message>
<source>Try it at {value}</source>
<translation>試試改為 {value}</translation>
</message>
<message>
<source>Dead neurons: {count} of the {size} in layer {layer} no longer learn.</source>
<translation>神經元死亡：第 {layer} 層的 {size} 個神經元中有 {count} 個不再學習。</translation>
</message>
<message>
<source>Try {activation}</source>
<translation>試試 {activation}</translation>
</message>
<message>
<source>The learning rate is too high.</source>
<translation>學習率太高。</translation>
</message>
<message>
<source>The learning rate is too low.</source>
<translation>學習率太低。</translation>
</message>
<message>
<source>Try {count:epoch|epochs}</source>
<translation>試試 {count:,} 回合</translation>
</message>
<message>
<source>Training ended too soon.</source>
<translation>訓練結束得太早。</translation>
</message>
<message>
<source>Try {sizes} neurons</source>
<translation>試試 {sizes} 個神經元</translation>
</message>
<message>
<source>Model bias: the model is too simple.</source>
<translation>模型偏差：模型過於簡單。</translation>
</message>
<message>
<source>Try the usual training</source>
<translation>試試一般設定</translation>
</message>
<message>
<source>Try a new start</source>
<translation>試試新的起點</translation>
</message>
<message>
<source>Try Bayesian regularisation</source>
<translation>試試貝氏正則化</translation>
</message>
<message>
<source>Try stopping early</source>
<translation>試試提前停止</translation>
</message>
<message>
<source>Try an L2 of {l2}</source>
<translation>試試把 L2 設為 {l2}</translation>
</message>
<message>
<source>Try a rate of {rate}</source>
<translation>試試學習率 {rate}</translation>
</message>
<message>
<source>Choose a setting to vary.</source>
<translation>請選擇要掃描的設定。</translation>
</message>
<message>
<source>This sweep has {count:run|runs}, and {trainings:,} trainings with their folds. The limits are {runs:,} and {most:,}. Try fewer values.</source>
<translation>這次掃描有 {count:,} 次實驗，連同各折共需訓練 {trainings:,} 次。上限分別是 {runs:,} 和 {most:,}。請少試幾個值。</translation>
</message>
<message>
<source>“{name}” is not a setting that a sweep can vary. Choose from {choices}.</source>
<translation>「{name}」不是可以掃描的設定。請從 {choices} 中選擇。</translation>
</message>
<message>
<source>Give “{name}” some values.</source>
<translation>請為「{name}」指定幾個值。</translation>
</message>
<message>
<source>“{name}” cannot be “{value}”.</source>
<translation>「{name}」不能是「{value}」。</translation>
</message>
<message>
<source>“{text}” does not describe layers. Write them as 64:relu,32:tanh, or none.</source>
<translation>「{text}」不是有效的層描述。請寫成 64:relu,32:tanh 或 none。</translation>
</message>
<message>
<source>The number of layers</source>
<translation>層數</translation>
</message>
<message>
<source>“{name}” has no effect on this model and optimiser.</source>
<translation>「{name}」對這個模型和最佳化器沒有作用。</translation>
</message>
<message>
<source>Epochs</source>
<translation>回合數</translation>
</message>
<message>
<source>This sweep</source>
<translation>這次掃描</translation>
</message>
<message>
<source>Run {run} is the best: {measure} {score}.</source>
<translation>實驗 {run} 最好：{measure} {score}。</translation>
</message>
<message>
<source>{n:other is|others are} too close to tell apart.</source>
<translation>另有 {n:,} 個與它難分高下。</translation>
</message>
<message>
<source>The best of {count:,} is partly lucky, so expect about {score}.</source>
<translation>{count:,} 個中的最佳者有運氣成分，實際預期約為 {score}。</translation>
</message>
<message>
<source>Training diverged: at a learning rate of {rate:g} each step overshot further than the last. Try a smaller rate, such as {smaller:g}.</source>
<translation>訓練發散：學習率為 {rate:g} 時，每一步都比上一步衝得更遠。請試試更小的學習率，如 {smaller:g}。</translation>
</message>
<message>
<source>The time must be above 0 and at most a day, and the seed at least 0.</source>
<translation>時間須大於 0 且不超過一天，亂數種子不能小於 0。</translation>
</message>
<message>
<source>A model that forecasts keeps its own data options.</source>
<translation>用於預報的模型沿用它自己的資料選項。</translation>
</message>
<message>
<source>The number of steps</source>
<translation>步數</translation>
</message>
<message>
<source>A forecast is found for one column at a time.</source>
<translation>每次只能為一欄尋找預報模型。</translation>
</message>
<message>
<source>Give either layers or a formula, not both.</source>
<translation>層與公式只能擇一指定。</translation>
</message>
<message>
<source>A model that is trained further keeps its own layers and data options.</source>
<translation>繼續訓練的模型沿用它自己的各層和資料選項。</translation>
</message>
<message>
<source>Choose one way to hold rows out: a split, a group or a date.</source>
<translation>請只選一種留出方式：切分、分組或日期。</translation>
</message>
<message>
<source>Give either a loss by its name or a formula, not both.</source>
<translation>損失函數的名稱與公式只能擇一指定。</translation>
</message>
<message>
<source>Classes have no RMSE to stop at.</source>
<translation>分類任務沒有 RMSE，不能以它作為停止條件。</translation>
</message>
<message>
<source>A model that is trained further keeps its weights.</source>
<translation>繼續訓練的模型會保留其權重。</translation>
</message>
<message>
<source>These options need either a function or a named curve.</source>
<translation>這些選項需要一個公式或一條內建曲線（擇一）。</translation>
</message>
<message>
<source>L1, dropout and the initialisation apply only to a network.</source>
<translation>L1、dropout 和初始化只適用於網路。</translation>
</message>
<message>
<source>Levenberg-Marquardt has no L1 and no dropout. Use the optimiser Adam.</source>
<translation>Levenberg-Marquardt 不支援 L1 和 dropout。請改用 Adam 最佳化器。</translation>
</message>
<message>
<source>An option has a value that it cannot take. {cause}</source>
<translation>某個選項的值無效。{cause}</translation>
</message>
<message>
<source>A part of the work ended early, perhaps for lack of memory.</source>
<translation>部分工作提前結束，可能是因為記憶體不足。</translation>
</message>
<message>
<source>“{name}” cannot be both given and varied.</source>
<translation>「{name}」不能既指定固定值又要掃描。</translation>
</message>
<message>
<source>No run could be cross-validated. {cause}</source>
<translation>沒有一次實驗能完成交叉驗證。{cause}</translation>
</message>
<message>
<source>Every run diverged. Try smaller rates.</source>
<translation>所有實驗都發散了。請試試更小的學習率。</translation>
</message>
<message>
<source>Linear model with decay</source>
<translation>加上權重衰減的線性模型</translation>
</message>
<message>
<source>{network} over ramps</source>
<translation>斜坡層之上的 {network}</translation>
</message>
<message>
<source>{network}</source>
<translation>{network}</translation>
</message>
<message>
<source>Compressing the best into one small network.</source>
<translation>正在把最好的幾個壓縮成一個小網路。</translation>
</message>
<message>
<source>{optimizer} on {rows:,} rows labelled by a blend of {n:model|models}, led by: {method}</source>
<translation>用 {optimizer} 在 {rows:,} 筆資料上訓練，其標籤來自 {n:,} 個模型的混合，其中最主要的是：{method}</translation>
</message>
<message>
<source>{method}; boosted trees were {share:.0%} of the blend</source>
<translation>{method}；提升樹佔混合模型的 {share:.0%}</translation>
</message>
<message>
<source>Looking for the inputs that matter.</source>
<translation>正在尋找重要的輸入。</translation>
</message>
<message>
<source>Trying: {model}.</source>
<translation>正在嘗試：{model}。</translation>
</message>
<message>
<source>Trying boosted trees, for a network to learn from.</source>
<translation>正在嘗試提升樹，供網路學習。</translation>
</message>
<message>
<source>Trying formulas.</source>
<translation>正在嘗試公式。</translation>
</message>
<message>
<source>Levenberg-Marquardt from many starts</source>
<translation>從多個起點出發的 Levenberg-Marquardt</translation>
</message>
<message>
<source>AdamW with a cosine decay from a rate of {rate:g}, weight decay {decay:g} and dropout {dropout:g}, stopped by cross-validation</source>
<translation>AdamW，學習率從 {rate:g} 起依餘弦衰減，權重衰減 {decay:g}，dropout {dropout:g}，由交叉驗證決定何時停止</translation>
</message>
<message>
<source>Least squares</source>
<translation>最小平方法</translation>
</message>
<message>
<source>Levenberg-Marquardt with Bayesian regularisation</source>
<translation>使用貝氏正則化的 Levenberg-Marquardt</translation>
</message>
<message>
<source>{method}, then Adam on the chosen loss</source>
<translation>{method}，再用 Adam 降低所選的損失</translation>
</message>
<message>
<source>Power law</source>
<translation>冪次律</translation>
</message>
<message>
<source>Polynomial</source>
<translation>多項式</translation>
</message>
<message>
<source>No model of this data has as few as {n:parameter|parameters}.</source>
<translation>這份資料沒有任何模型能只用 {n:,} 個參數。</translation>
</message>
<message>
<source>The time for an automatic fit must be more than 0 seconds.</source>
<translation>自動擬合的時間必須大於 0 秒。</translation>
</message>
<message>
<source>The kind of model must be any, network or formula.</source>
<translation>模型的種類必須是 any、network 或 formula。</translation>
</message>
<message>
<source>A formula predicts one column of numbers.</source>
<translation>公式只能預測一個數值欄位。</translation>
</message>
<message>
<source>Looking at the data.</source>
<translation>正在查看資料。</translation>
</message>
<message>
<source>There was no time to fit anything, so the model is a constant.</source>
<translation>來不及做任何擬合，因此模型是一個常數。</translation>
</message>
<message>
<source>{verdict} Time ran out before the end.</source>
<translation>{verdict}時間已到，未能全部完成。</translation>
</message>
<message>
<source>The mean</source>
<translation>平均值</translation>
</message>
<message>
<source>{chosen} There are too few rows to check another.</source>
<translation>{chosen}資料太少，無法檢驗其他模型。</translation>
</message>
<message>
<source>On unseen rows it did no better than a constant, so these inputs may say little about the target.</source>
<translation>在沒看過的資料上，它並不比常數好，所以這些輸入可能與目標關係不大。</translation>
</message>
<message>
<source>It leaves no error.</source>
<translation>它完全沒有誤差。</translation>
</message>
<message>
<source>It is as good as any network that was tried.</source>
<translation>它不遜於試過的任何網路。</translation>
</message>
<message>
<source>In cross-validation its error was {gain:.0%} below the linear model's.</source>
<translation>在交叉驗證中，它的誤差比線性模型低 {gain:.0%}。</translation>
</message>
<message>
<source>Runners-up: {names}.</source>
<translation>其次是：{names}。</translation>
</message>
<message>
<source>It uses {used:,} of the {inputs:,} inputs.</source>
<translation>它用到 {inputs:,} 個輸入中的 {used:,} 個。</translation>
</message>
<message>
<source>Chose a formula ({name}): {formula}.</source>
<translation>選擇了一個公式（{name}）：{formula}。</translation>
</message>
<message>
<source>Chose a network ({layers}) of {n:parameter|parameters}.</source>
<translation>選擇了一個有 {n:,} 個參數的網路（{layers}）。</translation>
</message>
<message>
<source>Chose a straight line.</source>
<translation>選擇了一條直線。</translation>
</message>
<message>
<source>Chose the linear model.</source>
<translation>選擇了線性模型。</translation>
</message>
<message>
<source>On rows that were not trained on, a baseline does better. {name}: an error of {theirs}, against this model's {own}.</source>
<translation>在未參與訓練的資料上，基準模型更好。{name}：誤差為 {theirs}，而此模型為 {own}。</translation>
</message>
<message>
<source>The held-out rows contradict cross-validation: the error on them is {own}, not {expected}.</source>
<translation>驗證集與交叉驗證不符：其上的誤差是 {own}，而不是 {expected}。</translation>
</message>
<message>
<source>Forecasting {steps:step|steps} takes a series of at least {needed:,} values, and “{name}” has {length:,}.</source>
<translation>預報 {steps:,} 步需要序列至少有 {needed:,} 個值，而「{name}」只有 {length:,} 個。</translation>
</message>
<message>
<source>Backtesting linear models of {n:previous row|previous rows}.</source>
<translation>正在回測使用前 {n:,} 列的線性模型。</translation>
</message>
<message>
<source>A blend of {n:linear model|linear models}, by exponential smoothing and ridge regression, weighted by backtests</source>
<translation>{n:,} 個線性模型的混合，來自指數平滑和脊迴歸，依回測結果加權</translation>
</message>
<message>
<source>Linear model of {n:previous row|previous rows}</source>
<translation>使用前 {n:,} 列的線性模型</translation>
</message>
<message>
<source>{chosen}, on a log scale</source>
<translation>{chosen}，採用對數尺度</translation>
</message>
<message>
<source>{chosen}, on a log-like scale</source>
<translation>{chosen}，採用類對數尺度</translation>
</message>
<message>
<source>Chose a linear model of {n:previous row|previous rows}</source>
<translation>選擇了使用前 {n:,} 列的線性模型</translation>
</message>
<message>
<source>{chosen}, with seasons of {n:,} and {long:,}</source>
<translation>{chosen}，週期為 {n:,} 和 {long:,}</translation>
</message>
<message>
<source>{chosen}, with a season of {n:,}</source>
<translation>{chosen}，週期為 {n:,}</translation>
</message>
<message>
<source>{chosen}. In backtests of {steps:step|steps}, its mean absolute error was {own}. {name}: {theirs}.</source>
<translation>{chosen}。在 {steps:,} 步的回測中，其平均絕對誤差為 {own}。{name}：{theirs}。</translation>
</message>
<message>
<source>{problem}. See {name} --help.</source>
<translation>{problem}。參見 {name} --help。</translation>
</message>
<message>
<source>Give either a file to predict, or --row NAME=VALUE for each input.</source>
<translation>請提供要預測的檔案，或用 --row NAME=VALUE 指定每個輸入。</translation>
</message>
<message>
<source>{name} is not the file that the model learnt from.</source>
<translation>{name} 不是該模型訓練時所用的檔案。</translation>
</message>
<message>
<source>Keep {name} beside it, which holds the weights.</source>
<translation>請把存放權重的 {name} 放在它旁邊。</translation>
</message>
<message>
<source>A model is saved as JSON, so {name} would be misnamed. End the name in .json.</source>
<translation>模型以 JSON 格式儲存，{name} 這個檔名不合適。請以 .json 結尾。</translation>
</message>
<message>
<source>{parameters:parameter|parameters}, {updates:update|updates}</source>
<translation>{parameters:,} 個參數，{updates:,} 次更新</translation>
</message>
<message>
<source>“{text}” names no input. Write it as NAME=VALUE.</source>
<translation>「{text}」沒有指明輸入。請寫成 NAME=VALUE。</translation>
</message>
<message>
<source>“{name}” is given twice.</source>
<translation>「{name}」指定了兩次。</translation>
</message>
<message>
<source>“{text}” is not a range. Write it as 0:5, 0: or :5.</source>
<translation>「{text}」不是範圍。請寫成 0:5、0: 或 :5。</translation>
</message>
<message>
<source>Write --vary as SETTING=A,B, such as learning-rate=0.1,0.01.</source>
<translation>請把 --vary 寫成 SETTING=A,B，例如 learning-rate=0.1,0.01。</translation>
</message>
<message>
<source>Give the new column a name.</source>
<translation>請為新欄位命名。</translation>
</message>
<message>
<source>{table} already has a column named “{name}”.</source>
<translation>{table} 中已有名為「{name}」的欄位。</translation>
</message>
<message>
<source>This has no value on line {line}.</source>
<translation>它在第 {line} 列沒有值。</translation>
</message>
<message>
<source>“{name}” holds text, not numbers.</source>
<translation>「{name}」是文字，不是數字。</translation>
</message>
<message>
<source>“{name}” is computed from the target, so it cannot be an input.</source>
<translation>「{name}」由目標欄位算出，不能作為輸入。</translation>
</message>
<message>
<source>This choice of columns</source>
<translation>所選的這些欄位</translation>
</message>
<message>
<source>{table} has classes that the model does not know.</source>
<translation>{table} 中有模型未見過的類別。</translation>
</message>
<message>
<source>A column that is predicted cannot weigh its own rows.</source>
<translation>要預測的欄位不能當作自己各列的權重。</translation>
</message>
<message>
<source>Choose a column to predict.</source>
<translation>請選擇要預測的欄位。</translation>
</message>
<message>
<source>There is no input to predict from. Choose a column, or predict from previous rows.</source>
<translation>沒有可用於預測的輸入。請選擇一欄，或用歷史資料來預測。</translation>
</message>
<message>
<source>Classification predicts one column at a time.</source>
<translation>分類每次只能預測一欄。</translation>
</message>
<message>
<source>“{name}” cannot be both predicted and an input.</source>
<translation>「{name}」不能既是目標又是輸入。</translation>
</message>
<message>
<source>“{name}” holds text, so it can be classified but not fitted as a number.</source>
<translation>「{name}」是文字，只能用於分類，不能當作數值擬合。</translation>
</message>
<message>
<source>{table} leaves {count:row|rows} to train on. Finding a function takes at least two.</source>
<translation>{table} 只剩 {count:,} 列可供訓練。尋找函數至少需要兩列。</translation>
</message>
<message>
<source>Left out for being a copy or having no date: {n:row|rows}.</source>
<translation>因重複或缺少日期而排除：{n:,} 列。</translation>
</message>
<message>
<source>Left out for having no target: {n:row|rows}.</source>
<translation>因缺少目標值而排除：{n:,} 列。</translation>
</message>
<message>
<source>Left out for having too few previous rows: {n:row|rows}.</source>
<translation>因歷史資料不足而排除：{n:,} 列。</translation>
</message>
<message>
<source>Left out, with an input missing: {n:row|rows} (line {lines}).</source>
<translation>因缺少輸入而排除：{n:,} 列（第 {lines} 列）。</translation>
</message>
<message>
<source>Left out by you: {n:row|rows} (line {lines}).</source>
<translation>手動排除：{n:,} 列（第 {lines} 列）。</translation>
</message>
<message>
<source>Left out as far from all others: {n:row|rows} (line {lines}).</source>
<translation>因遠離其他資料而排除：{n:,} 列（第 {lines} 列）。</translation>
</message>
<message>
<source>Held out. {reason}.</source>
<translation>留出方式：{reason}。</translation>
</message>
<message>
<source>{n:row is|rows are} too few to hold any out: all train.</source>
<translation>只有 {n:,} 列，不足以留出驗證集，全部用於訓練。</translation>
</message>
<message>
<source>“{name}” has no values in the training rows.</source>
<translation>「{name}」在訓練集中沒有值。</translation>
</message>
<message>
<source>“{name}” has values beyond ±1e100. Use a larger unit.</source>
<translation>「{name}」中有超出 ±1e100 的值。請改用更大的單位。</translation>
</message>
<message>
<source>“{name}” has {count:,} different values. The limit for categories is {limit:,}.</source>
<translation>「{name}」有 {count:,} 種不同的值，而類別數的上限為 {limit:,}。</translation>
</message>
<message>
<source>“{name}” has {count:,} different values in {rows:,} rows: too few rows of each to learn them as classes.</source>
<translation>「{name}」在 {rows:,} 列中有 {count:,} 個不同的值：每個值的列數太少，無法作為類別來學習。</translation>
</message>
<message>
<source>“{name}” has only one class: nothing to learn.</source>
<translation>「{name}」只有一個類別，沒有可學的內容。</translation>
</message>
<message>
<source>“{name}” is constant: nothing to learn.</source>
<translation>「{name}」是常數，沒有可學的內容。</translation>
</message>
<message>
<source>“{name}” varies by less than 1e-100. Use a smaller unit.</source>
<translation>「{name}」的變化範圍小於 1e-100。請改用更小的單位。</translation>
</message>
<message>
<source>Give each row either a weight or a standard deviation, not both.</source>
<translation>每一列的權重與標準差只能擇一指定。</translation>
</message>
<message>
<source>“{name}” must hold a number above zero for every row, and does not on line {lines}.</source>
<translation>「{name}」的每一列都必須是大於零的數，但第 {lines} 列不是。</translation>
</message>
<message>
<source>{table} has no column named “{name}”, which the model needs.</source>
<translation>{table} 中沒有模型所需的「{name}」欄位。</translation>
</message>
<message>
<source>The column “{name}” of {table} holds another kind of value than the model was trained on, such as “{cell}”.</source>
<translation>{table} 的「{name}」欄位與訓練時的資料型別不同，例如「{cell}」。</translation>
</message>
<message>
<source>There is no example named “{name}”.</source>
<translation>沒有名為「{name}」的範例。</translation>
</message>
<message>
<source>An example has between 2 and {limit:,} rows.</source>
<translation>範例的列數須在 2 到 {limit:,} 之間。</translation>
</message>
<message>
<source>The range of x must run from a smaller number to a larger one.</source>
<translation>x 的範圍必須從小到大。</translation>
</message>
<message>
<source>The formula has no usable value at x = {x:.3g}.</source>
<translation>公式在 x = {x:.3g} 處沒有可用的值。</translation>
</message>
<message>
<source>Line</source>
<translation>直線</translation>
</message>
<message>
<source>Piecewise-linear curve</source>
<translation>分段線性曲線</translation>
</message>
<message>
<source>Waves</source>
<translation>波浪</translation>
</message>
<message>
<source>Step function</source>
<translation>步階函數</translation>
</message>
<message>
<source>Ramp</source>
<translation>斜坡</translation>
</message>
<message>
<source>Surface</source>
<translation>曲面</translation>
</message>
<message>
<source>Circles</source>
<translation>同心圓</translation>
</message>
<message>
<source>XOR</source>
<translation>XOR 互斥或</translation>
</message>
<message>
<source>Spirals</source>
<translation>螺旋</translation>
</message>
<message>
<source>Daily views</source>
<translation>每日觀看次數</translation>
</message>
<message>
<source>Your own function</source>
<translation>自訂函數</translation>
</message>
<message>
<source>{problem} Here: {place}</source>
<translation>{problem}位置：{place}</translation>
</message>
<message>
<source>This backtick is never closed.</source>
<translation>這個反引號沒有成對。</translation>
</message>
<message>
<source>A formula can only do arithmetic: + − * / ^ and functions. A name with other signs in it goes in `backticks`.</source>
<translation>公式只能做算術運算：+ − * / ^ 和函數。含有其他符號的名稱請放在 `反引號` 中。</translation>
</message>
<message>
<source>A formula can be at most {limit} characters long.</source>
<translation>公式最多只能有 {limit} 個字元。</translation>
</message>
<message>
<source>This formula has too many terms.</source>
<translation>公式的項數太多。</translation>
</message>
<message>
<source>Only the name of the column to predict can stand before =.</source>
<translation>= 之前只能是要預測的欄位的名稱。</translation>
</message>
<message>
<source>This bracket was never opened.</source>
<translation>這個括號沒有對應的左括號。</translation>
</message>
<message>
<source>This sign does not belong here.</source>
<translation>這個符號不應出現在這裡。</translation>
</message>
<message>
<source>An operator is missing. Write products as 2*x, and a name with spaces in `backticks`.</source>
<translation>缺少運算子。乘積請寫成 2*x，含空格的名稱請放在 `反引號` 中。</translation>
</message>
<message>
<source>This formula is nested too deeply.</source>
<translation>這個公式的巢狀層數太多。</translation>
</message>
<message>
<source>This number is too large.</source>
<translation>這個數太大。</translation>
</message>
<message>
<source>A number or a name is missing.</source>
<translation>缺少數字或名稱。</translation>
</message>
<message>
<source>This bracket is never closed.</source>
<translation>這個括號沒有對應的右括號。</translation>
</message>
<message>
<source>“{name}” is not a function. Write products with *, or choose from {functions}.</source>
<translation>「{name}」不是函數。乘積請用 *，或從 {functions} 中選擇。</translation>
</message>
<message>
<source>{name} needs {count:value|values} in brackets.</source>
<translation>{name} 的括號中需要 {count:,} 個值。</translation>
</message>
<message>
<source>“{name}” is not known. The names here are {names}.</source>
<translation>無法辨識「{name}」。這裡可用的名稱有 {names}。</translation>
</message>
<message>
<source>In “{name}”, {code} counts as missing: {n:row|rows}.</source>
<translation>「{name}」中的 {code} 視為遺漏值：{n:,} 列。</translation>
</message>
<message>
<source>Missing inputs in {n:row|rows} are filled from the training rows.</source>
<translation>有 {n:,} 列的輸入遺漏，已根據訓練集填補。</translation>
</message>
<message>
<source>A blank in {names} is itself an input.</source>
<translation>{names} 是否空白，本身也是一個輸入。</translation>
</message>
<message>
<source>This processor lacks instructions, such as AVX2, that reading tables needs. Install the build for older processors with: pip install "polars[rtcompat]"</source>
<translation>此處理器缺少讀取表格所需的指令（如 AVX2）。請安裝適用於舊處理器的版本：pip install "polars[rtcompat]"</translation>
</message>
<message>
<source>blank</source>
<translation>空白列</translation>
</message>
<message>
<source>the header again</source>
<translation>重複的標題列</translation>
</message>
<message>
<source>a remark or a total among the data</source>
<translation>夾在資料中的備註或合計</translation>
</message>
<message>
<source>more cells than the table has columns</source>
<translation>儲存格多於表格的欄數</translation>
</message>
<message>
<source>text above the table</source>
<translation>表格上方的文字</translation>
</message>
<message>
<source>text below the table</source>
<translation>表格下方的文字</translation>
</message>
<message>
<source>There are no rows of data to read.</source>
<translation>沒有可讀取的資料列。</translation>
</message>
<message>
<source>Skipped {count:line|lines} ({lines}): {reason}.</source>
<translation>略過了 {count:,} 列（第 {lines} 列）：{reason}。</translation>
</message>
<message>
<source>There are {count} tables, on lines {lines}. Table {number} is read ({option}).</source>
<translation>共有 {count} 個表格，位於第 {lines} 列。已讀取第 {number} 個（{option}）。</translation>
</message>
<message>
<source>Only columns {columns} are read ({option}).</source>
<translation>只讀取第 {columns} 欄（{option}）。</translation>
</message>
<message>
<source>The names on lines {first} to {last} are joined ({option}).</source>
<translation>第 {first} 至 {last} 列的名稱已合併（{option}）。</translation>
</message>
<message>
<source>There is no header, so the columns are named by their positions.</source>
<translation>沒有標題列，各欄位依位置命名。</translation>
</message>
<message>
<source>The numbers on line {line} are taken as column names.</source>
<translation>第 {line} 列的數字被用作欄名。</translation>
</message>
<message>
<source>The header on line {line} is one name short, so the first column goes unnamed.</source>
<translation>第 {line} 列的標題少了一個名稱，因此第一欄沒有名稱。</translation>
</message>
<message>
<source>Line {line} is taken as the units of the columns.</source>
<translation>第 {line} 列被用作各欄位的單位。</translation>
</message>
<message>
<source>Too few cells on {count:line|lines} ({lines}): the last columns are left empty.</source>
<translation>有 {count:,} 列（第 {lines} 列）的儲存格不足，最後幾欄留空。</translation>
</message>
<message>
<source>Text after the last column is ignored on {count:line|lines} ({lines}).</source>
<translation>有 {count:,} 列（第 {lines} 列）在最後一欄之後還有文字，已忽略。</translation>
</message>
<message>
<source>dates</source>
<translation>日期</translation>
</message>
<message>
<source>times</source>
<translation>時間</translation>
</message>
<message>
<source>numbers in {unit}</source>
<translation>以 {unit} 為單位的數</translation>
</message>
<message>
<source>plain numbers</source>
<translation>不帶單位的數</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”, but the model was trained on {wanted}.</source>
<translation>第 {line} 列的 {column} 是「{value}」，但模型訓練時用的是{wanted}。</translation>
</message>
<message>
<source>{column} has its own decimal mark, “{mark}”.</source>
<translation>{column} 使用自己的小數點符號「{mark}」。</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”, but the model was trained on percentages. Write these with %, or format the cells as percentages.</source>
<translation>第 {line} 列的 {column} 是「{value}」，但模型訓練時用的是百分比。請加上 %，或把儲存格設為百分比格式。</translation>
</message>
<message>
<source>days as spreadsheets count them</source>
<translation>試算表的日期序號</translation>
</message>
<message>
<source>Unix time</source>
<translation>Unix 時間</translation>
</message>
<message>
<source>{column} is read as dates: {form} ({option}).</source>
<translation>{column} 依日期讀取：{form}（{option}）。</translation>
</message>
<message>
<source>{column} has its own order of dates, {order}.</source>
<translation>{column} 使用自己的日期順序：{order}。</translation>
</message>
<message>
<source>The times in {column} are converted to UTC.</source>
<translation>{column} 中的時間已轉換為 UTC。</translation>
</message>
<message>
<source>The names of time zones in {column} are ignored.</source>
<translation>已忽略 {column} 中的時區名稱。</translation>
</message>
<message>
<source>The two-digit years in {column} are read as one run.</source>
<translation>{column} 中的兩位數年份依連續的年份讀取。</translation>
</message>
<message>
<source>{column} stays within one day, whose date is only assumed ({option}).</source>
<translation>{column} 都在同一天內，其日期只是假定的（{option}）。</translation>
</message>
<message>
<source>The clock in {column} starts again at 0, and is read as running on.</source>
<translation>{column} 中的時鐘回到了 0，依連續計時讀取。</translation>
</message>
<message>
<source>{column} is counted in seconds.</source>
<translation>{column} 以秒計算。</translation>
</message>
<message>
<source>{column} is read as {form}, and counted in seconds ({option}).</source>
<translation>{column} 依 {form} 讀取，以秒計（{option}）。</translation>
</message>
<message>
<source>“{text}” on line {line}</source>
<translation>第 {line} 列的「{text}」</translation>
</message>
<message>
<source>{column}: {count:cell|cells} could not be used, and so left empty: {cells}.</source>
<translation>{column}：{count:,} 個儲存格無法使用，已留空：{cells}。</translation>
</message>
<message>
<source>{column} has more than the limit of {limit:,} categories, and is read as text.</source>
<translation>{column} 的類別數超過上限 {limit:,}，依文字讀取。</translation>
</message>
<message>
<source>In {column}, spellings such as “{one}” and “{other}” are read as one label.</source>
<translation>在 {column} 中，「{one}」與「{other}」等寫法視為同一類別。</translation>
</message>
<message>
<source>In {column}, letters are read as factors: {factors}.</source>
<translation>在 {column} 中，字母依倍數讀取：{factors}。</translation>
</message>
<message>
<source>The numbers in {column} are converted to {unit}.</source>
<translation>{column} 中的數已換算為 {unit}。</translation>
</message>
<message>
<source>In {column}, {unit} is taken as the unit.</source>
<translation>在 {column} 中，{unit} 視為單位。</translation>
</message>
<message>
<source>In {column}, marks such as * after a number are ignored.</source>
<translation>{column} 中數字後面的 * 等標記已忽略。</translation>
</message>
<message>
<source>{column} gives only a limit in {count:cell|cells}, such as “{value}” on line {line}. The limit is taken as the value.</source>
<translation>{column} 有 {count:,} 個儲存格只寫了界限，例如第 {line} 列的「{value}」。已把界限當作數值。</translation>
</message>
<message>
<source>{column} has numbers too long to hold exactly, such as {value} on line {line}. They are rounded to 16 digits.</source>
<translation>{column} 中有些數字太長，無法精確儲存，例如第 {line} 列的 {value}。已四捨五入到 16 位有效數字。</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”. Which is the decimal mark?</source>
<translation>第 {line} 列的 {column} 為「{value}」。哪個是小數點符號？</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”, but the model's dates were in the order {order}. If this file's order differs, give it with {option}.</source>
<translation>第 {line} 列的 {column} 是「{value}」，但模型的日期順序是 {order}。如果此檔案的順序不同，請用 {option} 指定。</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”. In which order are the dates?</source>
<translation>第 {line} 列的 {column} 為「{value}」。日期是什麼順序？</translation>
</message>
<message>
<source>On line {line}, {column} holds “{value}”. Is that hours or minutes first?</source>
<translation>第 {line} 列的 {column} 是「{value}」。前面的數是小時還是分鐘？</translation>
</message>
<message>
<source>There is no table {number}: the file has {count:table|tables}.</source>
<translation>沒有第 {number} 個表格：檔案中只有 {count:,} 個。</translation>
</message>
<message>
<source>Cannot find where the data begins. Give its first line ({option}).</source>
<translation>找不到資料從哪裡開始。請指定首列（{option}）。</translation>
</message>
<message>
<source>Cannot find where the data ends. Give its last line ({option}).</source>
<translation>找不到資料在哪裡結束。請指定末列（{option}）。</translation>
</message>
<message>
<source>Line {line} is outside the data, lines 1 to {end}.</source>
<translation>第 {line} 列超出了資料範圍（第 1 至 {end} 列）。</translation>
</message>
<message>
<source>The header and the units must stand above the first line of data.</source>
<translation>標題列和單位必須位於資料首列之上。</translation>
</message>
<message>
<source>This does not look like a table of text. If it is one, name its encoding ({option}).</source>
<translation>這看起來不是文字表格。如果是，請指定編碼（{option}）。</translation>
</message>
<message>
<source>The text is not written in {encoding}. Choose another encoding ({option}).</source>
<translation>文字不是 {encoding} 編碼。請另選一種編碼（{option}）。</translation>
</message>
<message>
<source>There is no encoding named “{encoding}”.</source>
<translation>沒有名為「{encoding}」的編碼。</translation>
</message>
<message>
<source>This is not a table. Save it as CSV, xlsx or Parquet and try again.</source>
<translation>這不是表格。請另存為 CSV、xlsx 或 Parquet 後再試一次。</translation>
</message>
<message>
<source>Line {line} is longer than the limit of {limit:,} MB.</source>
<translation>第 {line} 列的長度超過 {limit:,} MB 的上限。</translation>
</message>
<message>
<source>{flag} cannot be “{text}”. Choose one of {words}.</source>
<translation>{flag} 不能是「{text}」。可選的值：{words}。</translation>
</message>
<message>
<source>{control}, in Import options</source>
<translation>匯入選項中的「{control}」</translation>
</message>
<message>
<source>“{text}” is not a whole number from 1 up.</source>
<translation>「{text}」不是從 1 起的整數。</translation>
</message>
<message>
<source>“{text}” is not a line number.</source>
<translation>「{text}」不是列號。</translation>
</message>
<message>
<source>“{text}” is not a range of columns. Write it as 4-6.</source>
<translation>「{text}」不是欄的範圍。請寫成 4-6。</translation>
</message>
<message>
<source>“{text}” cannot separate columns. Give one plain character.</source>
<translation>「{text}」不能當作分隔符號。請輸入一個一般字元。</translation>
</message>
<message>
<source>Encoding</source>
<translation>編碼</translation>
</message>
<message>
<source>How the file stores its letters. Change it if names look garbled.</source>
<translation>檔案儲存文字的方式。欄名出現亂碼時請變更。</translation>
</message>
<message>
<source>Unicode (UTF-8)</source>
<translation>Unicode（UTF-8）</translation>
</message>
<message>
<source>Unicode (UTF-16)</source>
<translation>Unicode（UTF-16）</translation>
</message>
<message>
<source>Simplified Chinese (GBK)</source>
<translation>簡體中文（GBK）</translation>
</message>
<message>
<source>Traditional Chinese (Big5)</source>
<translation>繁體中文（Big5）</translation>
</message>
<message>
<source>Western (Windows-1252)</source>
<translation>西歐（Windows-1252）</translation>
</message>
<message>
<source>Central European (Windows-1250)</source>
<translation>中歐（Windows-1250）</translation>
</message>
<message>
<source>Cyrillic (Windows-1251)</source>
<translation>西里爾文（Windows-1251）</translation>
</message>
<message>
<source>Japanese (Shift JIS)</source>
<translation>日文（Shift JIS）</translation>
</message>
<message>
<source>Korean (Windows-949)</source>
<translation>韓文（Windows-949）</translation>
</message>
<message>
<source>Separator</source>
<translation>分隔符號</translation>
</message>
<message>
<source>What stands between the cells of a line.</source>
<translation>一列中隔開各儲存格的字元。</translation>
</message>
<message>
<source>Comma</source>
<translation>逗號</translation>
</message>
<message>
<source>Semicolon</source>
<translation>分號</translation>
</message>
<message>
<source>Tab</source>
<translation>Tab 字元</translation>
</message>
<message>
<source>Vertical bar</source>
<translation>垂直線</translation>
</message>
<message>
<source>Spaces</source>
<translation>空格</translation>
</message>
<message>
<source>Two or more spaces</source>
<translation>兩個或更多空格</translation>
</message>
<message>
<source>None (one column)</source>
<translation>無（只有一欄）</translation>
</message>
<message>
<source>Sheet</source>
<translation>工作表</translation>
</message>
<message>
<source>The sheet of a workbook, by name.</source>
<translation>活頁簿中工作表的名稱。</translation>
</message>
<message>
<source>Table</source>
<translation>表格</translation>
</message>
<message>
<source>Which table to read, if the file holds several: 1 is the first.</source>
<translation>檔案中有多個表格時讀取哪一個：1 為第一個。</translation>
</message>
<message>
<source>Columns</source>
<translation>欄位</translation>
</message>
<message>
<source>The first and the last column to read, such as 4-6.</source>
<translation>要讀取的第一欄和最後一欄，例如 4-6。</translation>
</message>
<message>
<source>Header line</source>
<translation>標題列</translation>
</message>
<message>
<source>The line that names the columns, or 0 if there is none.</source>
<translation>欄名所在的資料列，沒有則為 0。</translation>
</message>
<message>
<source>Lines of names</source>
<translation>名稱列數</translation>
</message>
<message>
<source>How many lines are joined into the names. The header line is the last.</source>
<translation>要把多少列合併為欄名。標題列是其中的最後一列。</translation>
</message>
<message>
<source>Units line</source>
<translation>單位列</translation>
</message>
<message>
<source>The line that gives the units of the columns, or 0 if there is none.</source>
<translation>各欄位單位所在的資料列，沒有則為 0。</translation>
</message>
<message>
<source>First line of data</source>
<translation>資料首列</translation>
</message>
<message>
<source>The line on which the data begins.</source>
<translation>資料從這一列開始。</translation>
</message>
<message>
<source>Last line of data</source>
<translation>資料末列</translation>
</message>
<message>
<source>The line on which the data ends.</source>
<translation>資料到這一列結束。</translation>
</message>
<message>
<source>Decimal mark</source>
<translation>小數點符號</translation>
</message>
<message>
<source>The mark before the decimals. The other one may group thousands.</source>
<translation>小數部分之前的符號。另一種符號可用作千分位符號。</translation>
</message>
<message>
<source>Point (1,234.5)</source>
<translation>句點（1,234.5）</translation>
</message>
<message>
<source>Comma (1.234,5)</source>
<translation>逗號（1.234,5）</translation>
</message>
<message>
<source>Date order</source>
<translation>日期順序</translation>
</message>
<message>
<source>How to read a date such as 03/04/05.</source>
<translation>如何讀取 03/04/05 這樣的日期。</translation>
</message>
<message>
<source>Day, month, year</source>
<translation>日、月、年</translation>
</message>
<message>
<source>Month, day, year</source>
<translation>月、日、年</translation>
</message>
<message>
<source>Year, month, day</source>
<translation>年、月、日</translation>
</message>
<message>
<source>Times</source>
<translation>時間</translation>
</message>
<message>
<source>How to read a time such as 3:20, or whether to leave 43831 as a number.</source>
<translation>如何讀取 3:20 這樣的時間，或是否把 43831 保留為數字。</translation>
</message>
<message>
<source>Hours and minutes</source>
<translation>小時和分鐘</translation>
</message>
<message>
<source>Minutes and seconds</source>
<translation>分鐘和秒</translation>
</message>
<message>
<source>Numbers are never dates</source>
<translation>數字一律不當作日期</translation>
</message>
<message>
<source>Also missing</source>
<translation>其他遺漏值</translation>
</message>
<message>
<source>Further spellings of a missing value, with commas between them: -200,none.</source>
<translation>遺漏值的其他寫法，用半形逗號分隔：-200,none。</translation>
</message>
<message>
<source>The file has more than the limit of {limit:,} rows.</source>
<translation>檔案超過 {limit:,} 列的上限。</translation>
</message>
<message>
<source>The table has {columns:,} columns, and the limit is {limit:,}.</source>
<translation>表格有 {columns:,} 欄，上限為 {limit:,} 欄。</translation>
</message>
<message>
<source>The table has {cells:,} cells, and the limit is {limit:,}.</source>
<translation>表格有 {cells:,} 個儲存格，上限為 {limit:,} 個。</translation>
</message>
<message>
<source>Pasted cells</source>
<translation>貼上的儲存格</translation>
</message>
<message>
<source>“{text}” is not a date. Write it as 2024-03-31.</source>
<translation>「{text}」不是日期。請寫成 2024-03-31 的形式。</translation>
</message>
<message>
<source>“{text}” is not a time for “{name}”. Write it as 13:05:00.</source>
<translation>「{text}」不是「{name}」可用的時間。請寫成 13:05:00。</translation>
</message>
<message>
<source>“{text}” is not a number for “{name}”. Write it as 1234.5.</source>
<translation>「{name}」的值「{text}」不是數字。請寫成 1234.5 的形式。</translation>
</message>
<message>
<source>The text is read as {encoding}. If it looks garbled, choose another ({option}).</source>
<translation>文字依 {encoding} 讀取。如果出現亂碼，請另選一種（{option}）。</translation>
</message>
<message>
<source>“{name}” is converted from “{other}”.</source>
<translation>「{name}」由「{other}」換算而來。</translation>
</message>
<message>
<source>Numbers are read with a decimal comma, and points as marking thousands.</source>
<translation>讀取數字時以逗號為小數點，以句點為千分位符號。</translation>
</message>
<message>
<source>Dates are read in this order: {order}.</source>
<translation>日期依此順序讀取：{order}。</translation>
</message>
<message>
<source>{question} Choose with {option}.</source>
<translation>{question}請用 {option} 選擇。</translation>
</message>
<message>
<source>{name}: {doubt}</source>
<translation>{name}：{doubt}</translation>
</message>
<message>
<source>The sheet repeats a few cells {count:,.0f} times.</source>
<translation>工作表把少數儲存格重複了 {count:,.0f} 次。</translation>
</message>
<message>
<source>This workbook cannot be opened. It may be damaged or locked.</source>
<translation>無法開啟此活頁簿，它可能已損毀或被加密。</translation>
</message>
<message>
<source>There is no sheet named “{name}”. The sheets are {names}.</source>
<translation>沒有名為「{name}」的工作表。現有的工作表：{names}。</translation>
</message>
<message>
<source>Cells far from all others are skipped: {cells}.</source>
<translation>已略過遠離其他內容的儲存格：{cells}。</translation>
</message>
<message>
<source>The sheet “{sheet}” is read, of {count:,} in the workbook ({option}).</source>
<translation>活頁簿共有 {count:,} 個工作表，已讀取「{sheet}」（{option}）。</translation>
</message>
<message>
<source>The workbook unpacks to more than the limit of {limit:,} MB.</source>
<translation>活頁簿解壓縮後超過 {limit:,} MB 的上限。</translation>
</message>
<message>
<source>The sheet has an error in {count:cell|cells}, left empty: {cells}.</source>
<translation>工作表中有 {count:,} 個儲存格是錯誤值，已留空：{cells}。</translation>
</message>
<message>
<source>The sheet has {count:formula|formulas} without a value, left empty: {cells}. Recalculate the workbook in a spreadsheet program and save it.</source>
<translation>工作表中有 {count:,} 個公式沒有計算結果，已留空：{cells}。請在試算表程式中重新計算並儲存。</translation>
</message>
<message>
<source>The sheet's cells are scattered as far as {cell}. Delete those outside the table.</source>
<translation>工作表的儲存格一直散布到 {cell}。請刪除表格以外的儲存格。</translation>
</message>
<message>
<source>This Parquet file cannot be opened. It may be damaged.</source>
<translation>無法開啟此 Parquet 檔案，它可能已損毀。</translation>
</message>
<message>
<source>The column {name} holds lists or bytes, not single values.</source>
<translation>{name} 欄存放的是清單或位元組，而不是單一值。</translation>
</message>
<message>
<source>it says how well the target was measured</source>
<translation>它表示目標的量測精確度</translation>
</message>
<message>
<source>it counts or names the rows</source>
<translation>它是列的序號或名稱</translation>
</message>
<message>
<source>it is empty</source>
<translation>它是空的</translation>
</message>
<message>
<source>it never changes</source>
<translation>它始終不變</translation>
</message>
<message>
<source>it is free text</source>
<translation>它是自由文字</translation>
</message>
<message>
<source>it has {count:category|categories}</source>
<translation>它有 {count:,} 個類別</translation>
</message>
<message>
<source>{table} has {count:row|rows} of data. Finding a function takes at least two.</source>
<translation>{table} 只有 {count:,} 列資料。尋找函數至少需要兩列。</translation>
</message>
<message>
<source>{table} has no column of numbers or classes to predict.</source>
<translation>{table} 中沒有可供預測的數值欄位或類別欄位。</translation>
</message>
<message>
<source>“{name}” is left out: {reason}.</source>
<translation>已排除「{name}」：{reason}。</translation>
</message>
<message>
<source>{name} is not among the columns of {table}, which run from @1 to @{count}.</source>
<translation>{name} 不是 {table} 中的欄位，各欄位編號為 @1 到 @{count}。</translation>
</message>
<message>
<source>This series</source>
<translation>這個序列</translation>
</message>
<message>
<source>The rows of {table} lie closer together in “{name}” than those that the model learnt from. Give it one row for each step.</source>
<translation>{table} 各列在「{name}」上的間隔比模型學習時的更密。請每步只給一列。</translation>
</message>
<message>
<source>The rows of {table} lie much further apart in “{name}” than those that the model learnt from. Give it one row for each step.</source>
<translation>{table} 各列在「{name}」上的間隔比模型學習時的稀疏得多。請每步給一列。</translation>
</message>
<message>
<source>Random rows</source>
<translation>隨機抽取</translation>
</message>
<message>
<source>Whole sets of replicates: rows share their inputs</source>
<translation>整組重複量測：這些資料列的輸入相同</translation>
</message>
<message>
<source>The last stretch: neighbouring rows drift together</source>
<translation>最後一段：相鄰的資料列一起漂移</translation>
</message>
<message>
<source>The last stretch: later rows have other inputs</source>
<translation>最後一段：後面各列的輸入與之前不同</translation>
</message>
<message>
<source>The last rows</source>
<translation>最後幾列</translation>
</message>
<message>
<source>Whole groups</source>
<translation>整組</translation>
</message>
<message>
<source>After a date</source>
<translation>某日之後</translation>
</message>
<message>
<source>“{name}” has only one group to hold out.</source>
<translation>「{name}」只有一個組，無法留出驗證集。</translation>
</message>
<message>
<source>Choose the column whose groups are to be held out.</source>
<translation>請選擇依哪一欄分組來留出驗證集。</translation>
</message>
<message>
<source>Holding out rows after a date takes a date, and a column of dates.</source>
<translation>依日期留出驗證集，需要指定一個日期，並且資料中要有日期欄位。</translation>
</message>
<message>
<source>Choose a date between the first and the last of “{name}”.</source>
<translation>請選擇介於「{name}」最早和最晚日期之間的日期。</translation>
</message>
<message>
<source>“{name}” is undefined or too large in some rows.</source>
<translation>「{name}」在某些列中沒有定義或過大。</translation>
</message>
<message>
<source>The settings name a column or a row that {table} lacks.</source>
<translation>設定中指定的欄位或列在 {table} 中不存在。</translation>
</message>
<message>
<source>{table} has no column named “{name}”. Its columns are {names}.</source>
<translation>{table} 中沒有名為「{name}」的欄位。現有的欄位：{names}。</translation>
</message>
<message>
<source>Several columns are named “{name}”. Choose one by its position: {positions}.</source>
<translation>有多欄都名為「{name}」。請依位置選擇：{positions}。</translation>
</message>
<message>
<source>“{name}” cannot be the time, which takes a column of dates or numbers that is not predicted.</source>
<translation>「{name}」不能作為時間：時間須是一欄日期或數字，且不是要預測的欄位。</translation>
</message>
<message>
<source>A column that is predicted cannot tell the series apart.</source>
<translation>要預測的欄位不能用來區分序列。</translation>
</message>
<message>
<source>“{name}” tells {n:,} series apart. Each has its own past.</source>
<translation>「{name}」區分出 {n:,} 個序列，各有自己的歷史。</translation>
</message>
<message>
<source>The times in “{name}” are uneven or repeat, so each row counts as one step, however long after the last it comes.</source>
<translation>「{name}」中的時間間隔不均或有重複，因此不論相隔多久，每列都算作一步。</translation>
</message>
<message>
<source>Bridged from their neighbours: {n:step|steps} without a value.</source>
<translation>已用相鄰的值補上：{n:,} 步沒有值。</translation>
</message>
<message>
<source>“{prefix}” cannot start a name in C. Use up to 40 of the letters A to Z, digits and underscores, with a letter first.</source>
<translation>「{prefix}」不能用作 C 名稱的開頭。請使用至多 40 個英文字母、數字和底線，並以字母開頭。</translation>
</message>
<message>
<source>In single precision this model would be wrong by more than 1% of its range: its numbers need more than seven digits, or are too large. Use double precision.</source>
<translation>在單精度下，此模型的誤差會超過其範圍的 1%：它的數值需要七位以上有效數字，或者過大。請使用雙精度。</translation>
</message>
<message>
<source>The format “{format}” has no option “{name}”.</source>
<translation>格式「{format}」沒有選項「{name}」。</translation>
</message>
<message>
<source>The option “{name}” cannot be {value!r}. Give, for example, {example}.</source>
<translation>選項「{name}」不能是 {value!r}。可以改用 {example} 之類的值。</translation>
</message>
<message>
<source>Some weights are too large to be numbers, so the model cannot be exported. Reset it, and train with a smaller learning rate.</source>
<translation>部分權重大到無法表示，模型無法匯出。請重設，並用更小的學習率訓練。</translation>
</message>
<message>
<source>Prefix</source>
<translation>前綴</translation>
</message>
<message>
<source>Starts each public name, as in ntc_predict, so that models can share a program.</source>
<translation>加在每個公開名稱之前，如 ntc_predict，使多個模型可用於同一程式。</translation>
</message>
<message>
<source>Floating-point precision</source>
<translation>浮點數精度</translation>
</message>
<message>
<source>Single precision suits small processors. The file states its measured error.</source>
<translation>單精度適合小型處理器。檔案中會註明實測誤差。</translation>
</message>
<message>
<source>Double</source>
<translation>雙精度</translation>
</message>
<message>
<source>Single</source>
<translation>單精度</translation>
</message>
<message>
<source>With the rows as points</source>
<translation>以點畫出資料</translation>
</message>
<message>
<source>Without them, the report shows no row of the data.</source>
<translation>不畫點時，報告不顯示資料的任何一列。</translation>
</message>
<message>
<source>With the 90% interval</source>
<translation>包含 90% 區間</translation>
</message>
<message>
<source>Adds the outputs “lower” and “upper” after “prediction”.</source>
<translation>在「prediction」之後增加輸出「lower」和「upper」。</translation>
</message>
<message>
<source>FitScope model</source>
<translation>FitScope 模型</translation>
</message>
<message>
<source>Weights, settings and scores as JSON. It opens again, to predict or to train on.</source>
<translation>以 JSON 儲存權重、設定和指標。可再次開啟，用於預測或繼續訓練。</translation>
</message>
<message>
<source>NumPy arrays</source>
<translation>NumPy 陣列</translation>
</message>
<message>
<source>The weights and biases, or the parameters, in the data's own units.</source>
<translation>權重和偏權值，或各參數，採用資料自身的單位。</translation>
</message>
<message>
<source>Table of weights</source>
<translation>權重表</translation>
</message>
<message>
<source>One line for each weight, bias or parameter, in the data's own units.</source>
<translation>每個權重、偏權值或參數一列，採用資料自身的單位。</translation>
</message>
<message>
<source>Python module</source>
<translation>Python 模組</translation>
</message>
<message>
<source>A function that predicts, and needs only NumPy.</source>
<translation>用來預測的函數，只需要 NumPy。</translation>
</message>
<message>
<source>C source</source>
<translation>C 原始碼</translation>
</message>
<message>
<source>A function in C99 that allocates nothing, for firmware and other programs.</source>
<translation>不配置記憶體的 C99 函數，可用於韌體和其他程式。</translation>
</message>
<message>
<source>C header</source>
<translation>C 標頭檔</translation>
</message>
<message>
<source>Declares what the C source defines. Give both the same prefix and precision.</source>
<translation>宣告 C 原始檔所定義的內容。兩者的前綴和精度須相同。</translation>
</message>
<message>
<source>ONNX</source>
<translation>ONNX</translation>
</message>
<message>
<source>The open format, for ONNX Runtime on a processor. It computes in doubles.</source>
<translation>開放格式，供 ONNX Runtime 在 CPU 上執行，以雙精度計算。</translation>
</message>
<message>
<source>Excel workbook</source>
<translation>Excel 活頁簿</translation>
</message>
<message>
<source>Type the inputs, and live formulas work out the prediction. It has no macros.</source>
<translation>填入輸入，公式即時算出預測值。不含巨集。</translation>
</message>
<message>
<source>Formula as text</source>
<translation>文字公式</translation>
</message>
<message>
<source>The function written out, with every digit.</source>
<translation>完整寫出的函數，保留全部位數。</translation>
</message>
<message>
<source>Formula in LaTeX</source>
<translation>LaTeX 公式</translation>
</message>
<message>
<source>The function typeset, for a paper or a lab report.</source>
<translation>排版好的函數，可用於論文或實驗報告。</translation>
</message>
<message>
<source>PyTorch training script</source>
<translation>PyTorch 訓練程式</translation>
</message>
<message>
<source>Two files, to be kept together: code that trains the same model and predicts a test file, and its weights in a .weights.npz beside it. Neither holds any of your rows.</source>
<translation>共兩個檔案，請放在一起：一個是訓練同一模型並預測測試檔的程式碼，另一個是旁邊存放權重的 .weights.npz。兩者都不含你的任何資料。</translation>
</message>
<message>
<source>Report</source>
<translation>報告</translation>
</message>
<message>
<source>One web page with the data's origin, settings, scores, and plots that show its rows.</source>
<translation>一個網頁，包含資料來源、設定、指標，以及畫出資料的圖。</translation>
</message>
<message>
<source>Loss history</source>
<translation>損失紀錄</translation>
</message>
<message>
<source>The batch, training and held-out losses through the run, as a table.</source>
<translation>整個訓練過程中的批次、訓練集和驗證集損失，以表格呈現。</translation>
</message>
<message>
<source>“{name}” is not an export format. Choose from {choices}.</source>
<translation>「{name}」不是匯出格式。可選的格式：{choices}。</translation>
</message>
<message>
<source>The name {name} does not say which format to write. End it in one of {suffixes}.</source>
<translation>無法從名稱 {name} 判斷格式。請使用以下副檔名之一：{suffixes}。</translation>
</message>
<message>
<source>The formula would have {count:,} terms, and the limit is {limit:,}. Export the model as Python, C or ONNX instead.</source>
<translation>公式將有 {count:,} 項，上限為 {limit:,} 項。請改為匯出 Python、C 或 ONNX。</translation>
</message>
<message>
<source>The function that FitScope found in {name}</source>
<translation>FitScope 在 {name} 中找到的函數</translation>
</message>
<message>
<source>1 if so, else 0</source>
<translation>是則為 1，否則為 0</translation>
</message>
<message>
<source>{name} is missing</source>
<translation>{name} 缺值</translation>
</message>
<message>
<source>the probability of this class</source>
<translation>屬於此類別的機率</translation>
</message>
<message>
<source>predicted if this is above {threshold:g}</source>
<translation>高於 {threshold:g} 時預測為此類別</translation>
</message>
<message>
<source>at typical inputs, nine labels in ten are within {margin}</source>
<translation>在典型輸入處，九成標籤落在 {margin} 之內</translation>
</message>
<message>
<source>seconds since 1970</source>
<translation>自 1970 年起的秒數</translation>
</message>
<message>
<source>trained on {range}</source>
<translation>訓練範圍：{range}</translation>
</message>
<message>
<source>if missing, use {value}</source>
<translation>缺值時取 {value}</translation>
</message>
<message>
<source>{code:.15g} means missing</source>
<translation>{code:.15g} 表示遺漏值</translation>
</message>
<message>
<source>The numbers are rounded to {digits} significant digits.</source>
<translation>數值已四捨五入到 {digits} 位有效數字。</translation>
</message>
<message>
<source>The model is undefined for typical inputs, so it cannot be exported.</source>
<translation>模型在典型輸入處沒有定義，因此無法匯出。</translation>
</message>
<message>
<source>{low} to {high}</source>
<translation>{low} 至 {high}</translation>
</message>
<message>
<source>An input that ends in [t-2] is the value two steps earlier. To forecast, move each input one step back, put the prediction into [t-1], and predict again. Any interval holds for the first step only.</source>
<translation>以 [t-2] 結尾的輸入是兩步之前的值。要繼續預報，請把每個輸入後移一步，把預測值填入 [t-1]，再次預測。區間只適用於第一步。</translation>
</message>
<message>
<source>This model has {count:,} parameters, and this format is of use up to {limit:,}. Export it as ONNX or as NumPy arrays instead.</source>
<translation>此模型有 {count:,} 個參數，而此格式最多適用於 {limit:,} 個。請改為匯出 ONNX 或 NumPy 陣列。</translation>
</message>
<message>
<source>Writing this model</source>
<translation>寫入此模型</translation>
</message>
<message>
<source>The graph takes these inputs as doubles, in the data's own units:</source>
<translation>計算圖接受以下雙精度輸入，採用資料的原始單位：</translation>
</message>
<message>
<source>It gives:</source>
<translation>輸出為：</translation>
</message>
<message>
<source>This model has no 90% interval. That takes a target that is a number, and enough held-out rows or a cross-validation.</source>
<translation>此模型沒有 90% 區間。這需要數值型的目標，以及足夠的驗證資料或一次交叉驗證。</translation>
</message>
<message>
<source>The model predicts {count} columns. Give as many names, with commas between.</source>
<translation>模型預測 {count} 欄。請提供同樣多的名稱，用半形逗號分隔。</translation>
</message>
<message>
<source>Predicting {name}</source>
<translation>預測 {name}</translation>
</message>
<message>
<source>A model that FitScope trained on {name}</source>
<translation>FitScope 在 {name} 上訓練的模型</translation>
</message>
<message>
<source>{score}, held out</source>
<translation>{score}（驗證集）</translation>
</message>
<message>
<source>{score}, training</source>
<translation>{score}（訓練集）</translation>
</message>
<message>
<source>90% interval at typical inputs</source>
<translation>典型輸入處的 90% 區間</translation>
</message>
<message>
<source>{score}, cross-validated</source>
<translation>{score}（交叉驗證）</translation>
</message>
<message>
<source>{score}, before the refit</source>
<translation>{score}（重新擬合前）</translation>
</message>
<message>
<source>This model</source>
<translation>本模型</translation>
</message>
<message>
<source>These are the held-out scores from before the model was refitted on all rows.</source>
<translation>這些是模型用所有資料重新擬合之前，在驗證集上的分數。</translation>
</message>
<message>
<source>In each of {folds} folds, a model like this one was scored on rows that it was not trained on.</source>
<translation>在 {folds} 折的每一折中，都以未參與訓練的資料來評估同樣的模型。</translation>
</message>
<message>
<source>Expected on new data</source>
<translation>在新資料上的預期表現</translation>
</message>
<message>
<source>… for {name}</source>
<translation>其中 {name}</translation>
</message>
<message>
<source>Held-out rows were not trained on, so their scores are the better guide to new data.</source>
<translation>驗證集未參與訓練，其指標更能反映模型在新資料上的表現。</translation>
</message>
<message>
<source>No rows were held out, so these scores may flatter the model.</source>
<translation>沒有留出驗證集，這些指標可能過於樂觀。</translation>
</message>
<message>
<source>Scores</source>
<translation>指標</translation>
</message>
<message>
<source>In each plot one input moves, and the others stay at a typical value.</source>
<translation>每張圖只改變一個輸入，其餘輸入維持典型值。</translation>
</message>
<message>
<source>These are the first {shown} of {all:,} plots.</source>
<translation>共 {all:,} 張圖，這裡是前 {shown} 張。</translation>
</message>
<message>
<source>Only the first {count} classes are drawn.</source>
<translation>只畫出前 {count} 個類別。</translation>
</message>
<message>
<source>The points are a sample of the rows.</source>
<translation>圖中的點是抽樣的資料列。</translation>
</message>
<message>
<source>95% from</source>
<translation>95% 下限</translation>
</message>
<message>
<source>95% to</source>
<translation>95% 上限</translation>
</message>
<message>
<source>Parameter</source>
<translation>參數</translation>
</message>
<message>
<source>Standard error</source>
<translation>標準誤</translation>
</message>
<message>
<source>Value</source>
<translation>值</translation>
</message>
<message>
<source>The function</source>
<translation>函數</translation>
</message>
<message>
<source>Residuals should scatter evenly about zero. A pattern is something missed.</source>
<translation>殘差應均勻散布在零附近。如果呈現規律，表示模型漏掉了什麼。</translation>
</message>
<message>
<source>Only the first {count} targets are drawn.</source>
<translation>只畫出前 {count} 個目標。</translation>
</message>
<message>
<source>Errors</source>
<translation>誤差</translation>
</message>
<message>
<source>There are too many classes for a confusion matrix.</source>
<translation>類別太多，無法顯示混淆矩陣。</translation>
</message>
<message>
<source>Actual ↓  Predicted →</source>
<translation>實際 ↓  預測 →</translation>
</message>
<message>
<source>The classes of {n:held-out row|held-out rows}.</source>
<translation>驗證集中 {n:,} 列的類別。</translation>
</message>
<message>
<source>The classes of {n:training row|training rows}.</source>
<translation>訓練集中 {n:,} 列的類別。</translation>
</message>
<message>
<source>“{name}” is predicted above a probability of {p:g}.</source>
<translation>機率高於 {p:g} 時預測為「{name}」。</translation>
</message>
<message>
<source>A jump in the loss is an edit, or a return to the best held-out weights.</source>
<translation>損失突然跳動，是因為做了修改，或還原為驗證集上的最佳權重。</translation>
</message>
<message>
<source>Training</source>
<translation>訓練</translation>
</message>
<message>
<source>From update</source>
<translation>起始更新</translation>
</message>
<message>
<source>Function</source>
<translation>函數</translation>
</message>
<message>
<source>Only the last {count} changes of settings are listed.</source>
<translation>只列出最後 {count} 次設定變更。</translation>
</message>
<message>
<source>Parameters</source>
<translation>參數</translation>
</message>
<message>
<source>Weights from</source>
<translation>權重來源</translation>
</message>
<message>
<source>Method</source>
<translation>方法</translation>
</message>
<message>
<source>Searched for</source>
<translation>搜尋時間</translation>
</message>
<message>
<source>{u:update|updates}</source>
<translation>{u:,} 次更新</translation>
</message>
<message>
<source>Off</source>
<translation>關</translation>
</message>
<message>
<source>On</source>
<translation>開</translation>
</message>
<message>
<source>Scaling</source>
<translation>標準化</translation>
</message>
<message>
<source>Trained for</source>
<translation>已訓練</translation>
</message>
<message>
<source>{e:epoch|epochs}, {u:update|updates}</source>
<translation>{e:,} 回合，{u:,} 次更新</translation>
</message>
<message>
<source>Loss</source>
<translation>損失</translation>
</message>
<message>
<source>Optimiser</source>
<translation>最佳化器</translation>
</message>
<message>
<source>Learning rate</source>
<translation>學習率</translation>
</message>
<message>
<source>{rate}, decaying</source>
<translation>{rate}，逐漸衰減</translation>
</message>
<message>
<source>All rows</source>
<translation>全部資料</translation>
</message>
<message>
<source>Batch size</source>
<translation>批次大小</translation>
</message>
<message>
<source>Patience</source>
<translation>容忍回合數</translation>
</message>
<message>
<source>{n:epoch|epochs}</source>
<translation>{n:,} 回合</translation>
</message>
<message>
<source>Target error</source>
<translation>目標誤差</translation>
</message>
<message>
<source>Inferred from the data</source>
<translation>由資料推斷</translation>
</message>
<message>
<source>Initialisation</source>
<translation>初始化</translation>
</message>
<message>
<source>Seed</source>
<translation>亂數種子</translation>
</message>
<message>
<source>{n:,}, chosen at random</source>
<translation>{n:,} 列，隨機選取</translation>
</message>
<message>
<source>{n:,}, the last ones</source>
<translation>{n:,} 列，取最後幾列</translation>
</message>
<message>
<source>{n:,}, in whole groups</source>
<translation>{n:,} 列，整組選取</translation>
</message>
<message>
<source>{n:,}, after a date</source>
<translation>{n:,} 列，取自某日之後</translation>
</message>
<message>
<source>Name</source>
<translation>名稱</translation>
</message>
<message>
<source>Rows</source>
<translation>資料列</translation>
</message>
<message>
<source>Trained on</source>
<translation>訓練</translation>
</message>
<message>
<source>Held out</source>
<translation>驗證</translation>
</message>
<message>
<source>Left out</source>
<translation>已排除</translation>
</message>
<message>
<source>Data</source>
<translation>資料</translation>
</message>
<message>
<source>Column</source>
<translation>欄位</translation>
</message>
<message>
<source>In the training rows</source>
<translation>訓練集中的值</translation>
</message>
<message>
<source>Role</source>
<translation>用途</translation>
</message>
<message>
<source>Input</source>
<translation>輸入</translation>
</message>
<message>
<source>Target</source>
<translation>目標</translation>
</message>
<message>
<source>Outside these ranges the model has seen no data, and a prediction is a guess.</source>
<translation>超出這些範圍的資料，模型都沒看過，預測只是猜測。</translation>
</message>
<message>
<source>Valid ranges</source>
<translation>適用範圍</translation>
</message>
<message>
<source>Loss (scaled)</source>
<translation>損失（標準化）</translation>
</message>
<message>
<source>Update</source>
<translation>更新</translation>
</message>
<message>
<source>Predicted {name}</source>
<translation>{name} 的預測值</translation>
</message>
<message>
<source>Actual {name}</source>
<translation>{name} 的實際值</translation>
</message>
<message>
<source>Actual − predicted</source>
<translation>實際值 − 預測值</translation>
</message>
<message>
<source>Prediction</source>
<translation>預測值</translation>
</message>
<message>
<source>90% interval</source>
<translation>90% 區間</translation>
</message>
<message>
<source>Probability</source>
<translation>機率</translation>
</message>
<message>
<source>The scaling is folded into the weights. Start with the raw inputs as a, and with a function for each activation in f:</source>
<translation>標準化已併入權重。以原始輸入作為 a，並在 f 中放入各激勵函數：</translation>
</message>
<message>
<source>Work the inputs out first, from x1, x2, … as feature_names lists them:</source>
<translation>先由 x1、x2、…（順序見 feature_names）算出各輸入：</translation>
</message>
<message>
<source>This format calls an input {name}, which is a parameter's name too. Rename that.</source>
<translation>此格式把一個輸入稱為 {name}，而這也是某個參數的名稱。請重新命名該參數。</translation>
</message>
<message>
<source>This format cannot hold the model. Export it as Python instead.</source>
<translation>此格式無法容納該模型。請改為匯出 Python。</translation>
</message>
<message>
<source>The loss does not depend on the prediction, so there is nothing to train.</source>
<translation>損失與預測值無關，因此無法訓練。</translation>
</message>
<message>
<source>From the form</source>
<translation>來自表單</translation>
</message>
<message>
<source>Example</source>
<translation>範例</translation>
</message>
<message>
<source>On the sheet “{sheet}”, type these inputs and read the prediction:</source>
<translation>在「{sheet}」工作表中填入以下輸入，即可讀出預測值：</translation>
</message>
<message>
<source>The sheet “{sheet}” predicts many rows at once.</source>
<translation>「{sheet}」工作表可一次預測多列。</translation>
</message>
<message>
<source>The sheet “{sheet}” holds the numbers that the formulas use.</source>
<translation>「{sheet}」工作表存放公式所用的數值。</translation>
</message>
<message>
<source>Predict</source>
<translation>預測</translation>
</message>
<message>
<source>Weights</source>
<translation>權重</translation>
</message>
<message>
<source>This model has more inputs and neurons than a worksheet has columns for. Export it as Python, C or ONNX instead.</source>
<translation>此模型的輸入和神經元多於工作表的欄數。請改為匯出 Python、C 或 ONNX。</translation>
</message>
<message>
<source>They are in the data's own units, less any origin.</source>
<translation>均採用資料的原始單位；設有原點的，已減去原點。</translation>
</message>
<message>
<source>Label</source>
<translation>標籤</translation>
</message>
<message>
<source>If missing</source>
<translation>缺值時取</translation>
</message>
<message>
<source>Layer {number}: {activation}</source>
<translation>第 {number} 層：{activation}</translation>
</message>
<message>
<source>Bias</source>
<translation>偏權值</translation>
</message>
<message>
<source>Many rows at once</source>
<translation>一次預測多列</translation>
</message>
<message>
<source>Copy a whole example row down, then paste into its yellow cells.</source>
<translation>先向下複製一整列範例，再把資料貼上到黃色儲存格中。</translation>
</message>
<message>
<source>90% interval from</source>
<translation>90% 區間下限</translation>
</message>
<message>
<source>90% interval to</source>
<translation>90% 區間上限</translation>
</message>
<message>
<source>Predictions from {name}</source>
<translation>根據 {name} 的預測</translation>
</message>
<message>
<source>Type in the yellow cells. An empty one counts as a missing value.</source>
<translation>請在黃色儲存格中輸入。留空視為遺漏值。</translation>
</message>
<message>
<source>Trained from</source>
<translation>訓練範圍下限</translation>
</message>
<message>
<source>Trained to</source>
<translation>訓練範圍上限</translation>
</message>
<message>
<source>Probability of {label}</source>
<translation>{label} 的機率</translation>
</message>
<message>
<source>{n:choice|choices}</source>
<translation>{n:,} 個選項</translation>
</message>
<message>
<source>Unknown: counts as missing</source>
<translation>未知：視為遺漏值</translation>
</message>
<message>
<source>Outside the training range</source>
<translation>超出訓練範圍</translation>
</message>
<message>
<source>Missing: a typical value stands in</source>
<translation>缺值：以典型值代替</translation>
</message>
<message>
<source>{what} needs about {size:,.1f} GB of memory, and {free:,.1f} GB is free.</source>
<translation>{what}約需 {size:,.1f} GB 記憶體，而可用記憶體只有 {free:,.1f} GB。</translation>
</message>
<message>
<source>{name} is larger than the limit of {limit:,} MB.</source>
<translation>{name} 超過 {limit:,} MB 的上限。</translation>
</message>
<message>
<source>Cannot read {path}: {cause}.</source>
<translation>無法讀取 {path}：{cause}。</translation>
</message>
<message>
<source>Sigmoid</source>
<translation>Sigmoid</translation>
</message>
<message>
<source>Hard sigmoid</source>
<translation>Hard Sigmoid</translation>
</message>
<message>
<source>ReLU</source>
<translation>ReLU</translation>
</message>
<message>
<source>Leaky ReLU</source>
<translation>Leaky ReLU</translation>
</message>
<message>
<source>tanh</source>
<translation>tanh</translation>
</message>
<message>
<source>GELU</source>
<translation>GELU</translation>
</message>
<message>
<source>Softplus</source>
<translation>Softplus</translation>
</message>
<message>
<source>Sine</source>
<translation>正弦</translation>
</message>
<message>
<source>Identity</source>
<translation>恆等函數</translation>
</message>
<message>
<source>Standard errors hold only for a squared error, and this loss is another.</source>
<translation>標準誤只適用於平方誤差，而目前的損失不是。</translation>
</message>
<message>
<source>Standard errors need more rows than there are parameters.</source>
<translation>計算標準誤需要列數多於參數個數。</translation>
</message>
<message>
<source>Standard errors hold only at the least squared error, and these values are not there. Train with Levenberg-Marquardt to reach it.</source>
<translation>標準誤只在平方誤差最小處成立，目前的值不在那裡。請用 Levenberg-Marquardt 訓練以到達該處。</translation>
</message>
<message>
<source>These starting values led to a local minimum, and a better fit exists. Clear them to get it.</source>
<translation>這些初始值導致局部極小值，另有更好的擬合。清除初始值即可得到。</translation>
</message>
<message>
<source>The data cannot tell {names} apart: a change in one can be made up by the rest. Fix one of them, or simplify the formula.</source>
<translation>資料無法區分 {names}：其中一個的變化可由其餘的抵消。請固定其中一個，或簡化公式。</translation>
</message>
<message>
<source>{name} has ended on its bound.</source>
<translation>{name} 停在了它的界限上。</translation>
</message>
<message>
<source>The data does not pin {name} down.</source>
<translation>資料無法確定 {name}。</translation>
</message>
<message>
<source>There is no curve named “{name}”. Choose from {choices}.</source>
<translation>沒有名為「{name}」的曲線。請從 {choices} 中選擇。</translation>
</message>
<message>
<source>A random start</source>
<translation>隨機初始值</translation>
</message>
<message>
<source>Set by hand</source>
<translation>手動設定</translation>
</message>
<message>
<source>An earlier run</source>
<translation>之前的一次訓練</translation>
</message>
<message>
<source>A saved model</source>
<translation>已儲存的模型</translation>
</message>
<message>
<source>Auto fit</source>
<translation>自動擬合</translation>
</message>
<message>
<source>Where “{name}” is not given, it goes on as it last did.</source>
<translation>沒有提供「{name}」的地方，依它最近的規律延續。</translation>
</message>
<message>
<source>No forecast for {count:,} of the series, with fewer than {n:value|values}.</source>
<translation>有 {count:,} 個序列不足 {n:,} 個值，因此沒有預報。</translation>
</message>
<message>
<source>This model does not predict from previous rows, so it cannot forecast.</source>
<translation>這個模型不根據前面的資料列預測，因此不能預報。</translation>
</message>
<message>
<source>{table} is too short for this model, which needs the last {n:value|values}.</source>
<translation>{table} 對這個模型來說太短，模型需要最近的 {n:,} 個值。</translation>
</message>
<message>
<source>The value of {name} must be a finite number.</source>
<translation>{name} 的值必須是有限的數。</translation>
</message>
<message>
<source>The lower bound of {name} must be below its upper.</source>
<translation>{name} 的下界必須小於上界。</translation>
</message>
<message>
<source>The value of {name} must lie within its bounds, {lower:g} to {upper:g}.</source>
<translation>{name} 的值必須在其界限 {lower:g} 到 {upper:g} 之內。</translation>
</message>
<message>
<source>The formula needs “{name}” as an input.</source>
<translation>公式需要「{name}」作為輸入。</translation>
</message>
<message>
<source>“{name}” has {count:,} groups, and the limit is {limit}.</source>
<translation>「{name}」有 {count:,} 個組，上限為 {limit}。</translation>
</message>
<message>
<source>The parameters do not match the formula.</source>
<translation>參數與公式不符。</translation>
</message>
<message>
<source>This formula has no parameter left to fit.</source>
<translation>這個公式沒有可擬合的參數。</translation>
</message>
<message>
<source>A formula predicts one number, in the data's own units: unscaled.</source>
<translation>公式只預測一個數值，並使用資料本身的單位：不做縮放。</translation>
</message>
<message>
<source>The formula has {count:parameter|parameters} to fit, and there are only {rows:row|rows}.</source>
<translation>公式有 {count:,} 個參數要擬合，但只有 {rows:,} 列資料。</translation>
</message>
<message>
<source>{part} is undefined or too large in {n:row|rows} (line {lines}).</source>
<translation>{part} 在 {n:,} 列中無定義或過大（第 {lines} 列）。</translation>
</message>
<message>
<source>The parameter {name}</source>
<translation>參數 {name}</translation>
</message>
<message>
<source>The parameter {name} of the group “{group}”</source>
<translation>群組「{group}」的參數 {name}</translation>
</message>
<message>
<source>There is no parameter named “{name}”. The formula has {names}.</source>
<translation>沒有名為「{name}」的參數。公式中有 {names}。</translation>
</message>
<message>
<source>Parameters can be shared only between groups. Choose a group column.</source>
<translation>參數只能在各組之間共用。請選擇一個分組欄位。</translation>
</message>
<message>
<source>“{name}” cannot be both the groups and a part of the formula.</source>
<translation>「{name}」不能既用於分組又出現在公式中。</translation>
</message>
<message>
<source>x stands for the one input, and there are {count}: {names}. Choose one.</source>
<translation>x 代表唯一的輸入，但現在有 {count} 個：{names}。請選擇一個。</translation>
</message>
<message>
<source>“{name}” is the column to predict, so the formula cannot use it.</source>
<translation>「{name}」是要預測的欄位，公式不能使用它。</translation>
</message>
<message>
<source>“{name}” holds text. A formula can only have it as its groups.</source>
<translation>「{name}」是文字欄。公式只能用它來分組。</translation>
</message>
<message>
<source>There is no column “{name}”. Did you mean {column}? If it is a parameter, rename it or give it a starting value.</source>
<translation>沒有「{name}」這個欄位。你是指 {column} 嗎？如果它是參數，請改名或給它一個初始值。</translation>
</message>
<message>
<source>The formula names no column. Use one of {names}.</source>
<translation>公式沒有用到任何欄位。請使用 {names} 之一。</translation>
</message>
<message>
<source>To suit the data</source>
<translation>依資料調整</translation>
</message>
<message>
<source>Xavier</source>
<translation>Xavier</translation>
</message>
<message>
<source>He</source>
<translation>He</translation>
</message>
<message>
<source>Small</source>
<translation>很小</translation>
</message>
<message>
<source>Zeros</source>
<translation>全為零</translation>
</message>
<message>
<source>MAE</source>
<translation>MAE</translation>
</message>
<message>
<source>RMSE</source>
<translation>RMSE</translation>
</message>
<message>
<source>R²</source>
<translation>R²</translation>
</message>
<message>
<source>Accuracy</source>
<translation>準確率</translation>
</message>
<message>
<source>Log loss</source>
<translation>對數損失</translation>
</message>
<message>
<source>Relative error</source>
<translation>相對誤差</translation>
</message>
<message>
<source>Largest error</source>
<translation>最大誤差</translation>
</message>
<message>
<source>AUC</source>
<translation>AUC</translation>
</message>
<message>
<source>The number of neurons in a layer</source>
<translation>每層的神經元數</translation>
</message>
<message>
<source>A network can have at most {limit} hidden layers.</source>
<translation>網路最多只能有 {limit} 個隱藏層。</translation>
</message>
<message>
<source>“{name}” is not an activation. Choose from {choices}.</source>
<translation>「{name}」不是激勵函數。可選的有：{choices}。</translation>
</message>
<message>
<source>Linear</source>
<translation>線性</translation>
</message>
<message>
<source>“{name}”</source>
<translation>「{name}」</translation>
</message>
<message>
<source>neuron {neuron} of layer {layer}</source>
<translation>第 {layer} 層第 {neuron} 個神經元</translation>
</message>
<message>
<source>The bias of {end}</source>
<translation>{end}的偏權值</translation>
</message>
<message>
<source>The weight from {start} to {end}</source>
<translation>從{start}到{end}的權重</translation>
</message>
<message>
<source>There is no parameter named “{name}”. They run from {first} to {last}.</source>
<translation>沒有名為「{name}」的參數。參數從 {first} 到 {last}。</translation>
</message>
<message>
<source>This applies only to a network.</source>
<translation>這只適用於神經網路。</translation>
</message>
<message>
<source>{count:row|rows} (line {lines}): {reason}.</source>
<translation>{count:,} 列（列號 {lines}）：{reason}。</translation>
</message>
<message>
<source>On the {count:row|rows} with a label: {scores}.</source>
<translation>在有標籤的 {count:,} 列上：{scores}。</translation>
</message>
<message>
<source>The 90% interval held {count:,} of {labels:label|labels} ({share:.0%}).</source>
<translation>{labels:,} 個標籤中有 {count:,} 個落在 90% 區間內（{share:.0%}）。</translation>
</message>
<message>
<source>no prediction, for lack of previous rows</source>
<translation>歷史資料不足，無法預測</translation>
</message>
<message>
<source>no prediction, since that is over {n:,} steps ahead</source>
<translation>沒有預測，因為超過了 {n:,} 步</translation>
</message>
<message>
<source>forecast from earlier predictions</source>
<translation>根據之前的預測值預報</translation>
</message>
<message>
<source>the row</source>
<translation>這一列</translation>
</message>
<message>
<source>The row must give the model's inputs, and “{name}” is missing or not one of them. They are {names}.</source>
<translation>這一列必須提供模型的各個輸入，而「{name}」沒有提供或不在其中。輸入為：{names}。</translation>
</message>
<message>
<source>no prediction, because {names} is undefined there</source>
<translation>沒有預測值，因為 {names} 在此處無定義</translation>
</message>
<message>
<source>no prediction, because the formula is undefined or infinite there</source>
<translation>沒有預測值，因為公式在此處無定義或為無窮大</translation>
</message>
<message>
<source>no prediction, because the inputs are too large</source>
<translation>輸入過大，無法預測</translation>
</message>
<message>
<source>a category of {names} unseen in training</source>
<translation>{names} 中有訓練時未見過的類別</translation>
</message>
<message>
<source>{names} missing, and filled from the training rows</source>
<translation>{names} 缺值，已根據訓練集填補</translation>
</message>
<message>
<source>{names} outside the training range</source>
<translation>{names} 超出訓練範圍</translation>
</message>
<message>
<source>a combination of inputs unlike any training row</source>
<translation>輸入的組合與任何訓練資料都不相似</translation>
</message>
<message>
<source>later than all the rows that the model knows, so it has no interval. To go on in time, use Forecast in Predict, or the command forecast</source>
<translation>晚於模型看過的所有資料，因此沒有區間。要往未來延伸，請使用「預測」中的「預報」，或 forecast 指令</translation>
</message>
<message>
<source>{names} in another unit than in training</source>
<translation>{names} 的單位與訓練時不同</translation>
</message>
<message>
<source>Change the data</source>
<translation>變更資料</translation>
</message>
<message>
<source>Add a layer</source>
<translation>新增一層</translation>
</message>
<message>
<source>Remove a layer</source>
<translation>刪除一層</translation>
</message>
<message>
<source>Remove the hidden layers</source>
<translation>刪除所有隱藏層</translation>
</message>
<message>
<source>Resize a layer</source>
<translation>調整層的大小</translation>
</message>
<message>
<source>Add neurons</source>
<translation>新增神經元</translation>
</message>
<message>
<source>Remove neurons</source>
<translation>刪除神經元</translation>
</message>
<message>
<source>Change an activation</source>
<translation>變更激勵函數</translation>
</message>
<message>
<source>Set parameters</source>
<translation>設定參數</translation>
</message>
<message>
<source>These parameters do not fit the model.</source>
<translation>這些參數與模型不符。</translation>
</message>
<message>
<source>These parameters are too large to compute with.</source>
<translation>這些參數過大，無法計算。</translation>
</message>
<message>
<source>Change the training</source>
<translation>變更訓練設定</translation>
</message>
<message>
<source>New random start</source>
<translation>新的隨機起點</translation>
</message>
<message>
<source>Reset</source>
<translation>重設</translation>
</message>
<message>
<source>Follow the advice</source>
<translation>採納建議</translation>
</message>
<message>
<source>Blackboard setting</source>
<translation>手算模式</translation>
</message>
<message>
<source>Restore a run</source>
<translation>還原實驗</translation>
</message>
<message>
<source>Remove runs</source>
<translation>刪除實驗</translation>
</message>
<message>
<source>A formula predicts a number. For classes, switch to a network.</source>
<translation>公式預測的是數值。要預測類別，請切換到網路。</translation>
</message>
<message>
<source>A formula reads only its own row. For previous rows, switch to a network.</source>
<translation>公式只讀取本列。要使用歷史資料，請切換到網路。</translation>
</message>
<message>
<source>A formula works in the data's own units, so its data is never scaled.</source>
<translation>公式使用資料本身的單位，因此不對資料做標準化。</translation>
</message>
<message>
<source>A formula takes its inputs as they are. For a log scale, write ln(…) around “{name}”.</source>
<translation>公式依原樣使用輸入。要取對數，請把「{name}」寫在 ln(…) 中。</translation>
</message>
<message>
<source>The formula names what it predicts. Change the name before its =.</source>
<translation>公式已寫明要預測的欄位。請修改 = 前面的名稱。</translation>
</message>
<message>
<source>The formula decides which numbers are inputs. Edit it to add or remove “{name}”.</source>
<translation>數值輸入由公式決定。要新增或去掉「{name}」，請修改公式。</translation>
</message>
<message>
<source>This applies only to a formula.</source>
<translation>此操作僅適用於公式。</translation>
</message>
<message>
<source>“{name}” is an input of the formula, so it cannot have another role.</source>
<translation>「{name}」是公式的輸入，不能再有其他用途。</translation>
</message>
<message>
<source>Change the formula</source>
<translation>修改公式</translation>
</message>
<message>
<source>Switch to a network</source>
<translation>切換到網路</translation>
</message>
<message>
<source>Lesson step</source>
<translation>課程步驟</translation>
</message>
<message>
<source>Close the lesson</source>
<translation>關閉課程</translation>
</message>
<message>
<source>Add a step</source>
<translation>新增步驟</translation>
</message>
<message>
<source>A lesson can have at most {limit} steps.</source>
<translation>一堂課最多有 {limit} 個步驟。</translation>
</message>
<message>
<source>Update a step</source>
<translation>更新步驟</translation>
</message>
<message>
<source>Edit a step</source>
<translation>編輯步驟</translation>
</message>
<message>
<source>Move a step</source>
<translation>移動步驟</translation>
</message>
<message>
<source>Delete a step</source>
<translation>刪除步驟</translation>
</message>
<message>
<source>Rename the lesson</source>
<translation>重新命名課程</translation>
</message>
<message>
<source>There is no lesson {number}. The lessons are numbered 1 to {last}.</source>
<translation>沒有第 {number} 課。課程編號為 1 到 {last}。</translation>
</message>
<message>
<source>{setting} {old} → {new}</source>
<translation>{setting} {old} → {new}</translation>
</message>
<message>
<source>Also changed, to suit: {changes}.</source>
<translation>隨之變更：{changes}。</translation>
</message>
<message>
<source>{share:.0%} of the rows are now held out.</source>
<translation>現在留出 {share:.0%} 的資料作為驗證集。</translation>
</message>
<message>
<source>Every row now trains.</source>
<translation>現在所有資料都用於訓練。</translation>
</message>
<message>
<source>Now on a log scale: {names}.</source>
<translation>改用對數刻度：{names}。</translation>
</message>
<message>
<source>No longer on a log scale: {names}.</source>
<translation>不再使用對數刻度：{names}。</translation>
</message>
<message>
<source>{n:outlier is|outliers are} left out.</source>
<translation>已排除 {n:,} 個離群值。</translation>
</message>
<message>
<source>The outliers count again.</source>
<translation>離群值已重新計入。</translation>
</message>
<message>
<source>The data is scaled again.</source>
<translation>資料已重新標準化。</translation>
</message>
<message>
<source>The data is no longer scaled.</source>
<translation>資料不再標準化。</translation>
</message>
<message>
<source>Open</source>
<translation>開啟</translation>
</message>
<message>
<source>Change the example</source>
<translation>變更範例</translation>
</message>
<message>
<source>{example} (generated)</source>
<translation>{example}（模擬資料）</translation>
</message>
<message>
<source>Model</source>
<translation>模型</translation>
</message>
<message>
<source>Inputs</source>
<translation>輸入</translation>
</message>
<message>
<source>Previous rows</source>
<translation>歷史列數</translation>
</message>
<message>
<source>Rate</source>
<translation>學習率</translation>
</message>
<message>
<source>Batch</source>
<translation>批次</translation>
</message>
<message>
<source>Decay</source>
<translation>衰減</translation>
</message>
<message>
<source>Bayesian</source>
<translation>貝氏</translation>
</message>
<message>
<source>Updates</source>
<translation>更新次數</translation>
</message>
<message>
<source>Target RMSE</source>
<translation>目標 RMSE</translation>
</message>
<message>
<source>Keep best</source>
<translation>保留最佳</translation>
</message>
<message>
<source>Hold out</source>
<translation>留出驗證</translation>
</message>
<message>
<source>Scaled</source>
<translation>標準化</translation>
</message>
<message>
<source>As categories</source>
<translation>視為類別</translation>
</message>
<message>
<source>Missing codes</source>
<translation>遺漏值代碼</translation>
</message>
<message>
<source>Rows left out</source>
<translation>排除的資料列</translation>
</message>
<message>
<source>Outliers left out</source>
<translation>排除的離群值</translation>
</message>
<message>
<source>Log scale</source>
<translation>對數刻度</translation>
</message>
<message>
<source>Standard deviations</source>
<translation>標準差</translation>
</message>
<message>
<source>Row weights</source>
<translation>列權重</translation>
</message>
<message>
<source>Threshold</source>
<translation>閾值</translation>
</message>
<message>
<source>{count:parameter|parameters}</source>
<translation>{count:,} 個參數</translation>
</message>
<message>
<source>As suits the rows</source>
<translation>依資料自動選擇</translation>
</message>
<message>
<source>At random</source>
<translation>隨機</translation>
</message>
<message>
<source>Last rows</source>
<translation>最後幾列</translation>
</message>
<message>
<source>After {date}</source>
<translation>{date} 之後</translation>
</message>
<message>
<source>All</source>
<translation>全部</translation>
</message>
<message>
<source>Nothing</source>
<translation>無</translation>
</message>
<message>
<source>No</source>
<translation>否</translation>
</message>
<message>
<source>Yes</source>
<translation>是</translation>
</message>
<message>
<source>Train again five times, each without a fifth of the rows, and score on those. That is surer than one set of held-out rows</source>
<translation>重新訓練五次，每次留出五分之一的資料來評分。這比單一驗證集更可靠</translation>
</message>
<message>
<source>Learn from the held-out rows too, and keep the score from before</source>
<translation>把驗證集也用於訓練，並保留之前的分數</translation>
</message>
<message>
<source>Cross-validate</source>
<translation>交叉驗證</translation>
</message>
<message>
<source>Refit on all rows</source>
<translation>用所有資料重新擬合</translation>
</message>
<message>
<source>Set the threshold</source>
<translation>設定閾值</translation>
</message>
<message>
<source>This model came without its data. Open a file with its columns first.</source>
<translation>此模型不含資料。請先開啟含有對應欄位的檔案。</translation>
</message>
<message>
<source>Train</source>
<translation>訓練</translation>
</message>
<message>
<source>Sweep</source>
<translation>掃描</translation>
</message>
<message>
<source>Take a model that was tried</source>
<translation>採用試過的模型</translation>
</message>
<message>
<source>This sweep has {count:run|runs}, and Runs takes {most:,} at once. Try fewer values.</source>
<translation>這次掃描有 {count:,} 次實驗，而一次最多容納 {most:,} 次。請少試幾個值。</translation>
</message>
<message>
<source>These networks are too large to keep so many. Try fewer values.</source>
<translation>這些網路太大，無法保留這麼多個。請少試幾個值。</translation>
</message>
<message>
<source>Sweep: cross-validating {count:run|runs}</source>
<translation>掃描：正在交叉驗證 {count:,} 次實驗</translation>
</message>
<message>
<source>Sweep: training {count:run|runs}</source>
<translation>掃描：正在訓練 {count:,} 次實驗</translation>
</message>
<message>
<source>The sweep was stopped. Its runs are kept as they stand.</source>
<translation>掃描已停止。各次實驗會保留目前的狀態。</translation>
</message>
<message>
<source>{n:run|runs} diverged: {runs}.</source>
<translation>{n:,} 次實驗已發散：{runs}。</translation>
</message>
<message>
<source>Only the command line can vary “{name}”.</source>
<translation>只有命令列可以掃描「{name}」。</translation>
</message>
<message>
<source>The held-out fraction</source>
<translation>驗證集比例</translation>
</message>
<message>
<source>The number of previous rows</source>
<translation>歷史列數</translation>
</message>
<message>
<source>The linear width</source>
<translation>線性寬度</translation>
</message>
<message>
<source>The threshold</source>
<translation>閾值</translation>
</message>
<message>
<source>The seed</source>
<translation>亂數種子</translation>
</message>
<message>
<source>The learning rate</source>
<translation>學習率</translation>
</message>
<message>
<source>The batch size</source>
<translation>批次大小</translation>
</message>
<message>
<source>The number of epochs</source>
<translation>回合數</translation>
</message>
<message>
<source>The target error</source>
<translation>目標誤差</translation>
</message>
<message>
<source>{what} must be between {low:,} and {high:,}, and is {value}.</source>
<translation>{what}必須在 {low:,} 到 {high:,} 之間，目前為 {value}。</translation>
</message>
<message>
<source>{name} is an input of this work and would be overwritten. Choose another name.</source>
<translation>{name} 是目前工作的輸入檔，不能覆寫。請換一個名稱。</translation>
</message>
<message>
<source>Cannot write {path}: it is not a file.</source>
<translation>無法寫入 {path}：它不是檔案。</translation>
</message>
<message>
<source>Cannot write {path}. If it is open in another program, close it there.</source>
<translation>無法寫入 {path}。如果它已在其他程式中開啟，請先在那裡關閉。</translation>
</message>
<message>
<source>Cannot write {path}: {cause}.</source>
<translation>無法寫入 {path}：{cause}。</translation>
</message>
<message>
<source>A model file cannot hold {count:,} parameters. Export NumPy arrays instead.</source>
<translation>模型檔案容納不下 {count:,} 個參數。請改為匯出 NumPy 陣列。</translation>
</message>
<message>
<source>The model holds an infinite number, which a model file cannot.</source>
<translation>模型中含有無窮大的數，模型檔案無法儲存。</translation>
</message>
<message>
<source>The model</source>
<translation>模型</translation>
</message>
<message>
<source>Opening this model</source>
<translation>開啟此模型</translation>
</message>
<message>
<source>{name} has been edited or damaged. {cause}</source>
<translation>{name} 已被更動或損毀。{cause}</translation>
</message>
<message>
<source>{name} is not a FitScope model file.</source>
<translation>{name} 不是 FitScope 模型檔案。</translation>
</message>
<message>
<source>{name} is cut off: its end is missing.</source>
<translation>{name} 不完整：缺少結尾部分。</translation>
</message>
<message>
<source>{name} was written by a newer FitScope, in version {version} of the format. Update FitScope to open it.</source>
<translation>{name} 由較新的 FitScope 寫入，格式版本為 {version}。請更新 FitScope 後再開啟。</translation>
</message>
<message>
<source>It is not as version {version} wrote it.</source>
<translation>它與第 {version} 版寫出的內容不符。</translation>
</message>
<message>
<source>Layer {number} should have {neurons:row|rows} of {width:weight|weights}, and a bias for each row.</source>
<translation>第 {number} 層應有 {neurons:,} 列，每列 {width:,} 個權重和一個偏權值。</translation>
</message>
<message>
<source>The weights of layer {number} disagree with the trained ones and their scaling.</source>
<translation>第 {number} 層的權重與訓練所得的權重及其標準化參數不一致。</translation>
</message>
<message>
<source>{name} is the name of a project. Choose another name.</source>
<translation>{name} 是專案的檔名。請換一個名稱。</translation>
</message>
<message>
<source>{name} is a model and would be lost. Choose another name.</source>
<translation>{name} 是一個模型，覆寫後將會遺失。請換一個名稱。</translation>
</message>
<message>
<source>{name} holds the model's data and would be overwritten. Choose another name.</source>
<translation>{name} 存有該模型的資料，不能覆寫。請換一個名稱。</translation>
</message>
<message>
<source>its contents are larger than a project can be</source>
<translation>其內容超出了專案的大小上限</translation>
</message>
<message>
<source>This project</source>
<translation>此專案</translation>
</message>
<message>
<source>it is cut off, damaged, or not a project</source>
<translation>檔案不完整、已損毀，或不是專案檔案</translation>
</message>
<message>
<source>there is not enough memory for it</source>
<translation>記憶體不足</translation>
</message>
<message>
<source>its contents have been altered ({detail})</source>
<translation>其內容已被更動（{detail}）</translation>
</message>
<message>
<source>Cannot open {name}: {cause}.</source>
<translation>無法開啟 {name}：{cause}。</translation>
</message>
<message>
<source>it was saved by a newer FitScope, in format {version}; this one reads up to {known}</source>
<translation>它由較新的 FitScope 儲存，格式版本為 {version}，而本版本最高支援 {known}</translation>
</message>
<message>
<source>Its “{part}” does not fit the rest of the model.</source>
<translation>其中的「{part}」與模型的其餘部分不符。</translation>
</message>
<message>
<source>Every spread in “{part}” must be above zero.</source>
<translation>「{part}」中的每個標準差都必須大於零。</translation>
</message>
<message>
<source>{first} {second}</source>
<translation>{first}{second}</translation>
</message>
<message>
<source>Levenberg-Marquardt lowers a squared error, and the loss here is “{loss}”. Use the optimiser Adam, which works with any loss.</source>
<translation>Levenberg-Marquardt 只能降低平方誤差，而目前損失是「{loss}」。請改用適合任何損失的 Adam 最佳化器。</translation>
</message>
<message>
<source>Levenberg-Marquardt handles up to {limit:,} parameters, and this network has {count:,}. Use the optimiser Adam, or a smaller network.</source>
<translation>Levenberg-Marquardt 最多處理 {limit:,} 個參數，而此網路有 {count:,} 個。請改用 Adam 最佳化器或更小的網路。</translation>
</message>
<message>
<source>Mean squared error</source>
<translation>均方誤差</translation>
</message>
<message>
<source>mean (prediction − label)²</source>
<translation>(預測值 − 標籤)² 的平均值</translation>
</message>
<message>
<source>Half squared error</source>
<translation>半均方誤差</translation>
</message>
<message>
<source>mean ½·(prediction − label)²</source>
<translation>½·(預測值 − 標籤)² 的平均值</translation>
</message>
<message>
<source>Mean absolute error</source>
<translation>平均絕對誤差</translation>
</message>
<message>
<source>mean |prediction − label|</source>
<translation>|預測值 − 標籤| 的平均值</translation>
</message>
<message>
<source>Huber</source>
<translation>Huber</translation>
</message>
<message>
<source>mean ½·e² up to |e| = 1, then |e| − ½, where e = prediction − label, scaled</source>
<translation>|e| ≤ 1 時取 ½·e²，否則取 |e| − ½，再求平均值；e = 預測值 − 標籤（標準化後）</translation>
</message>
<message>
<source>Your own formula</source>
<translation>自訂公式</translation>
</message>
<message>
<source>the mean of your formula</source>
<translation>自訂公式的平均值</translation>
</message>
<message>
<source>Cross-entropy</source>
<translation>交叉熵</translation>
</message>
<message>
<source>mean −log(probability of the label)</source>
<translation>−log(標籤的機率) 的平均值</translation>
</message>
<message>
<source>The loss “{name}” does not suit this target. Choose from {choices}.</source>
<translation>損失「{name}」不適用於此目標。可選的有：{choices}。</translation>
</message>
<message>
<source>Gradient descent</source>
<translation>梯度下降</translation>
</message>
<message>
<source>step = α·g</source>
<translation>更新量 = α·g</translation>
</message>
<message>
<source>Momentum</source>
<translation>動量法</translation>
</message>
<message>
<source>m ← 0.9·m + g;  step = α·m</source>
<translation>m ← 0.9·m + g;  更新量 = α·m</translation>
</message>
<message>
<source>RMSProp</source>
<translation>RMSProp</translation>
</message>
<message>
<source>step = α·g / √⟨g²⟩</source>
<translation>更新量 = α·g / √⟨g²⟩</translation>
</message>
<message>
<source>Adam</source>
<translation>Adam</translation>
</message>
<message>
<source>step = α·⟨g⟩ / √⟨g²⟩</source>
<translation>更新量 = α·⟨g⟩ / √⟨g²⟩</translation>
</message>
<message>
<source>AdamW</source>
<translation>AdamW</translation>
</message>
<message>
<source>step = α·(⟨g⟩ / √⟨g²⟩ + L2·w)</source>
<translation>更新量 = α·(⟨g⟩ / √⟨g²⟩ + L2·w)</translation>
</message>
<message>
<source>Levenberg-Marquardt</source>
<translation>Levenberg-Marquardt</translation>
</message>
<message>
<source>step = (JᵀJ + μ·I)⁻¹·Jᵀe</source>
<translation>更新量 = (JᵀJ + μ·I)⁻¹·Jᵀe</translation>
</message>
<message>
<source>“{name}” is not an optimiser. Choose from {choices}.</source>
<translation>「{name}」不是最佳化器。可選的有：{choices}。</translation>
</message>
<message>
<source>This model has already learnt from all the rows.</source>
<translation>此模型已經用所有資料學習過了。</translation>
</message>
<message>
<source>This run does not fit its data.</source>
<translation>這次實驗與它的資料不相符。</translation>
</message>
<message>
<source>More epochs</source>
<translation>增加回合數</translation>
</message>
<message>
<source>Training resumed</source>
<translation>繼續訓練</translation>
</message>
<message>
<source>With these settings the loss is not a finite number for every row.</source>
<translation>在目前設定下，有些列的損失不是有限的數。</translation>
</message>
<message>
<source>Best weights restored</source>
<translation>已還原最佳權重</translation>
</message>
<message>
<source>{verdict} The best held-out weights, from epoch {epoch:,}, are kept.</source>
<translation>{verdict}已保留驗證集上的最佳權重（第 {epoch:,} 回合）。</translation>
</message>
<message>
<source>Training diverged: at a learning rate of {rate} each step overshot further than the last. The last good weights, from update {update:,}, are kept. Try a smaller rate.</source>
<translation>訓練發散：學習率為 {rate} 時，每一步都比上一步衝得更遠。已保留最後一組正常的權重（第 {update:,} 次更新）。請試試更小的學習率。</translation>
</message>
<message>
<source>Finished {count:epoch|epochs}.</source>
<translation>已完成 {count:,} 回合。</translation>
</message>
<message>
<source>Reached the target error.</source>
<translation>已達到目標誤差。</translation>
</message>
<message>
<source>Converged: no step lowers the loss any further.</source>
<translation>已收斂：損失無法再降低。</translation>
</message>
<message>
<source>The held-out loss has not improved for {count:epoch|epochs}.</source>
<translation>驗證集損失已連續 {count:,} 回合沒有改善。</translation>
</message>
<message>
<source>A network of {count:,} parameters</source>
<translation>有 {count:,} 個參數的網路</translation>
</message>
<message>
<source>The model learnt from another table. If that had rows which are held out here, the held-out scores flatter it.</source>
<translation>此模型是用另一個表格訓練的。如果那個表格含有這裡留出的資料，驗證集的分數會過於樂觀。</translation>
</message>
<message>
<source>Rows are no longer held out in whole groups.</source>
<translation>不再依整組留出資料列。</translation>
</message>
<message>
<source>Open…</source>
<translation>開啟…</translation>
</message>
<message>
<source>Open data, a model or a project</source>
<translation>開啟資料、模型或專案</translation>
</message>
<message>
<source>Paste cells as data</source>
<translation>將儲存格貼上為資料</translation>
</message>
<message>
<source>Import options…</source>
<translation>匯入選項…</translation>
</message>
<message>
<source>Save project</source>
<translation>儲存專案</translation>
</message>
<message>
<source>Save project as…</source>
<translation>另存專案…</translation>
</message>
<message>
<source>Predict…</source>
<translation>預測…</translation>
</message>
<message>
<source>Use the function on another file, or on a typed row</source>
<translation>把函數套用到另一個檔案，或手動輸入的一筆資料</translation>
</message>
<message>
<source>Export…</source>
<translation>匯出…</translation>
</message>
<message>
<source>Take the function away as parameters, code, a workbook or a report</source>
<translation>把函數匯出為參數、程式碼、活頁簿或報告</translation>
</message>
<message>
<source>Quit</source>
<translation>結束</translation>
</message>
<message>
<source>Undo</source>
<translation>復原</translation>
</message>
<message>
<source>Redo</source>
<translation>重做</translation>
</message>
<message>
<source>Bring back all rows</source>
<translation>還原所有資料列</translation>
</message>
<message>
<source>Upper view</source>
<translation>上方檢視</translation>
</message>
<message>
<source>Lower view</source>
<translation>下方檢視</translation>
</message>
<message>
<source>Network diagram</source>
<translation>網路結構圖</translation>
</message>
<message>
<source>Train, or pause</source>
<translation>訓練或暫停</translation>
</message>
<message>
<source>One batch back</source>
<translation>後退一個批次</translation>
</message>
<message>
<source>One batch</source>
<translation>一個批次</translation>
</message>
<message>
<source>Make one update, from the ringed rows</source>
<translation>用圈起來的批次（batch）做一次更新（update）</translation>
</message>
<message>
<source>One epoch</source>
<translation>一個回合</translation>
</message>
<message>
<source>Go on to the end of this pass over the training rows</source>
<translation>繼續訓練，直到這個回合（epoch）把訓練集看完一遍</translation>
</message>
<message>
<source>Go back to the same random start</source>
<translation>回到同一個隨機起點</translation>
</message>
<message>
<source>Slower</source>
<translation>慢一點</translation>
</message>
<message>
<source>Faster</source>
<translation>快一點</translation>
</message>
<message>
<source>Let FitScope find the model. The arrow sets its time, size and kind</source>
<translation>讓 FitScope 尋找模型。旁邊的箭頭可設定時間、大小和類型</translation>
</message>
<message>
<source>Sweep…</source>
<translation>掃描…</translation>
</message>
<message>
<source>Pause</source>
<translation>暫停</translation>
</message>
<message>
<source>Stop</source>
<translation>停止</translation>
</message>
<message>
<source>Undo: {step}</source>
<translation>復原：{step}</translation>
</message>
<message>
<source>Redo: {step}</source>
<translation>重做：{step}</translation>
</message>
<message>
<source>Last time you were working on {name}.</source>
<translation>你上次在處理 {name}。</translation>
</message>
<message>
<source>Go on</source>
<translation>繼續</translation>
</message>
<message>
<source>Copies of unsaved work take up {size:,.1f} GB.</source>
<translation>未儲存工作的副本佔用了 {size:,.1f} GB。</translation>
</message>
<message>
<source>Show</source>
<translation>查看</translation>
</message>
<message>
<source>Autosave is not working. {cause}</source>
<translation>無法自動儲存。{cause}</translation>
</message>
<message>
<source>Cross-validating</source>
<translation>正在交叉驗證</translation>
</message>
<message>
<source>Keys and about</source>
<translation>快速鍵與關於</translation>
</message>
<message>
<source>Find a function in your data, and see how it is found.</source>
<translation>在資料中找出函數，並看清楚它是怎麼找到的。</translation>
</message>
<message>
<source>On a plot, drag to move, scroll to zoom, and double-click to go back. Click a point to leave its row out. Drag along the loss to go back in time.</source>
<translation>在圖上拖曳可平移，捲動可縮放，按兩下可回到原狀。點選資料點可排除該筆資料。沿損失曲線拖曳可回到先前的時間點。</translation>
</message>
<message>
<source>Keys</source>
<translation>快速鍵</translation>
</message>
<message>
<source>MIT licence. Built with Qt, pyqtgraph and NumPy.</source>
<translation>採用 MIT 授權條款。以 Qt、pyqtgraph 和 NumPy 建置。</translation>
</message>
<message>
<source>Close</source>
<translation>關閉</translation>
</message>
<message>
<source>Close this dialog (Esc)</source>
<translation>關閉此對話方塊（Esc）</translation>
</message>
<message>
<source>Notes</source>
<translation>附註</translation>
</message>
<message>
<source>Saved {name} in {folder}.</source>
<translation>已將 {name} 儲存到 {folder}。</translation>
</message>
<message>
<source>This model has not been trained yet: its weights are random.</source>
<translation>此模型尚未訓練，權重是隨機的。</translation>
</message>
<message>
<source>This is the model as it was when the dialog opened.</source>
<translation>這是開啟此對話方塊當時的模型。</translation>
</message>
<message>
<source>The model of {data}, with {count:parameter|parameters}.</source>
<translation>{data} 的模型，共 {count:,} 個參數。</translation>
</message>
<message>
<source>Each input's fair share (its Shapley value) of the change from the typical row. The shares add up to that change. They describe the model, and need not be causes.</source>
<translation>相對於典型資料的變化中，每個輸入應得的貢獻（Shapley 值）。各貢獻的總和等於這個變化。它們描述的是模型，未必是因果關係。</translation>
</message>
<message>
<source>What moved it</source>
<translation>各輸入的影響</translation>
</message>
<message>
<source>{count:other|others}</source>
<translation>其他 {count:,} 個</translation>
</message>
<message>
<source>Something went wrong</source>
<translation>發生錯誤</translation>
</message>
<message>
<source>Details</source>
<translation>詳細資訊</translation>
</message>
<message>
<source>Copy the details</source>
<translation>複製詳細資訊</translation>
</message>
<message>
<source>For a bug report</source>
<translation>供回報問題使用</translation>
</message>
<message>
<source>This is a fault in FitScope. Your work is still open, and you can save it.</source>
<translation>這是 FitScope 本身的錯誤。你的工作仍然開著，可以儲存。</translation>
</message>
<message>
<source>Draw points</source>
<translation>繪製資料點</translation>
</message>
<message>
<source>Erase</source>
<translation>橡皮擦</translation>
</message>
<message>
<source>Remove the points that you click or drag over</source>
<translation>刪除點選或拖過的點</translation>
</message>
<message>
<source>Take back the last stroke (Ctrl+Z)</source>
<translation>復原上一筆（Ctrl+Z）</translation>
</message>
<message>
<source>Clear</source>
<translation>清除</translation>
</message>
<message>
<source>Remove all the points</source>
<translation>刪除所有點</translation>
</message>
<message>
<source>Type a point instead of drawing it</source>
<translation>輸入座標來新增點</translation>
</message>
<message>
<source>Add</source>
<translation>新增</translation>
</message>
<message>
<source>Add the point that you typed</source>
<translation>新增輸入的點</translation>
</message>
<message>
<source>Open the points as data</source>
<translation>把這些點作為資料開啟</translation>
</message>
<message>
<source>Use these points</source>
<translation>使用這些點</translation>
</message>
<message>
<source>Click to add a point, or drag to draw a row of them.</source>
<translation>點選新增一個點，拖曳畫出一串點。</translation>
</message>
<message>
<source>The points that you have drawn</source>
<translation>已繪製的點</translation>
</message>
<message>
<source>x and y must be between 0 and {limit:g}.</source>
<translation>x 和 y 必須在 0 到 {limit:g} 之間。</translation>
</message>
<message>
<source>{count:point|points}</source>
<translation>{count:,} 個點</translation>
</message>
<message>
<source>Drawn points</source>
<translation>繪製的點</translation>
</message>
<message>
<source>Animated GIF</source>
<translation>GIF 動畫</translation>
</message>
<message>
<source>The fit and the loss through this training run, for a slide or a web page.</source>
<translation>本次訓練中擬合與損失的變化過程，可用於投影片或網頁。</translation>
</message>
<message>
<source>To use elsewhere</source>
<translation>在別處使用</translation>
</message>
<message>
<source>To hand in or show</source>
<translation>繳交或展示</translation>
</message>
<message>
<source>Export</source>
<translation>匯出</translation>
</message>
<message>
<source>Preview</source>
<translation>預覽</translation>
</message>
<message>
<source>Copy</source>
<translation>複製</translation>
</message>
<message>
<source>Put the whole text on the clipboard</source>
<translation>把全文複製到剪貼簿</translation>
</message>
<message>
<source>Save…</source>
<translation>儲存…</translation>
</message>
<message>
<source>Write it to a file (Enter)</source>
<translation>寫入檔案（Enter）</translation>
</message>
<message>
<source>Working it out…</source>
<translation>正在計算…</translation>
</message>
<message>
<source>Copied</source>
<translation>已複製</translation>
</message>
<message>
<source>{name} is saved once the replay ends.</source>
<translation>重播結束後就會儲存 {name}。</translation>
</message>
<message>
<source>Formats</source>
<translation>格式</translation>
</message>
<message>
<source>The preview ends here. Copy and Save give all of it.</source>
<translation>預覽到此為止。「複製」和「儲存」會包含全部內容。</translation>
</message>
<message>
<source>PNG image</source>
<translation>PNG 影像</translation>
</message>
<message>
<source>SVG drawing</source>
<translation>SVG 向量圖</translation>
</message>
<message>
<source>PDF document</source>
<translation>PDF 文件</translation>
</message>
<message>
<source>Where the axis ends, in the data's units</source>
<translation>座標軸的端點，使用資料本身的單位</translation>
</message>
<message>
<source>Write a date as in 2024-03-31, or 2024-03-31 14:30.</source>
<translation>請依 2024-03-31 或 2024-03-31 14:30 的格式輸入日期。</translation>
</message>
<message>
<source>A log axis holds only values above zero.</source>
<translation>對數座標軸只能顯示大於零的值。</translation>
</message>
<message>
<source>An axis must end above its start.</source>
<translation>座標軸的終點必須大於起點。</translation>
</message>
<message>
<source>Axis label</source>
<translation>軸標題</translation>
</message>
<message>
<source>What is written along the axis</source>
<translation>寫在座標軸旁的文字</translation>
</message>
<message>
<source>Range</source>
<translation>範圍</translation>
</message>
<message>
<source>End of the range</source>
<translation>範圍終點</translation>
</message>
<message>
<source>Equal steps along the axis are equal factors</source>
<translation>座標軸上相等的距離表示相等的倍數</translation>
</message>
<message>
<source>Save as a figure</source>
<translation>儲存為插圖</translation>
</message>
<message>
<source>The whole view, as on the screen</source>
<translation>整個檢視（與螢幕相同）</translation>
</message>
<message>
<source>Plot</source>
<translation>圖表</translation>
</message>
<message>
<source>What the figure shows</source>
<translation>插圖顯示的內容</translation>
</message>
<message>
<source>Format</source>
<translation>格式</translation>
</message>
<message>
<source>SVG and PDF stay sharp at any size</source>
<translation>SVG 和 PDF 在任何尺寸下都保持清晰</translation>
</message>
<message>
<source>In millimetres. A journal's column is about 90 wide, and its page about 180.</source>
<translation>單位為公釐。期刊的單欄寬約 90，整頁寬約 180。</translation>
</message>
<message>
<source>Size</source>
<translation>大小</translation>
</message>
<message>
<source>Height</source>
<translation>高度</translation>
</message>
<message>
<source>Font size</source>
<translation>字型大小</translation>
</message>
<message>
<source>The size of the labels in points. Lines and points grow with it.</source>
<translation>文字的大小，單位為點。線條和資料點會跟著縮放。</translation>
</message>
<message>
<source>Pixels to the inch</source>
<translation>每英吋的像素數</translation>
</message>
<message>
<source>Resolution</source>
<translation>解析度</translation>
</message>
<message>
<source>Title</source>
<translation>標題</translation>
</message>
<message>
<source>What is written above the figure</source>
<translation>寫在插圖上方的文字</translation>
</message>
<message>
<source>None</source>
<translation>無</translation>
</message>
<message>
<source>Legend</source>
<translation>圖例</translation>
</message>
<message>
<source>Name the series. Those hidden in the window stay out.</source>
<translation>標出各數列的名稱。在視窗中隱藏的數列不會出現。</translation>
</message>
<message>
<source>Draw faint lines from the ticks</source>
<translation>沿刻度畫出淺色格線</translation>
</message>
<message>
<source>Grid</source>
<translation>格線</translation>
</message>
<message>
<source>X axis</source>
<translation>X 軸</translation>
</message>
<message>
<source>Y axis</source>
<translation>Y 軸</translation>
</message>
<message>
<source>Choose a file for the figure</source>
<translation>選擇儲存插圖的檔案</translation>
</message>
<message>
<source>{width:,} × {height:,} pixels</source>
<translation>{width:,} × {height:,} 像素</translation>
</message>
<message>
<source>Save the picture</source>
<translation>儲存圖片</translation>
</message>
<message>
<source>That is over 100 million pixels. Lower the size or the resolution.</source>
<translation>像素超過一億。請縮小尺寸或降低解析度。</translation>
</message>
<message>
<source>Data, models and projects</source>
<translation>資料、模型和專案</translation>
</message>
<message>
<source>All files</source>
<translation>所有檔案</translation>
</message>
<message>
<source>Replaying the run</source>
<translation>正在重播訓練過程</translation>
</message>
<message>
<source>Epoch {epoch:,} · update {update:,}</source>
<translation>第 {epoch:,} 回合 · 第 {update:,} 次更新</translation>
</message>
<message>
<source>There is no training to show yet. Train the network, and then come back. The automatic fit's search cannot be replayed.</source>
<translation>還沒有可顯示的訓練過程。請先訓練網路再回來。自動擬合的搜尋過程無法重播。</translation>
</message>
<message>
<source>the pasted cells</source>
<translation>貼上的儲存格</translation>
</message>
<message>
<source>Import {name}</source>
<translation>匯入 {name}</translation>
</message>
<message>
<source>Reading</source>
<translation>正在讀取</translation>
</message>
<message>
<source>Go on with what is shown (Enter)</source>
<translation>使用目前顯示的內容（Enter）</translation>
</message>
<message>
<source>Use this table</source>
<translation>使用此表格</translation>
</message>
<message>
<source>Forget every correction</source>
<translation>放棄所有更正</translation>
</message>
<message>
<source>Guess again</source>
<translation>重新辨識</translation>
</message>
<message>
<source>How it is read</source>
<translation>讀取方式</translation>
</message>
<message>
<source>The table as read</source>
<translation>讀取到的表格</translation>
</message>
<message>
<source>The file</source>
<translation>檔案</translation>
</message>
<message>
<source>The table</source>
<translation>表格</translation>
</message>
<message>
<source>Reading…</source>
<translation>正在讀取…</translation>
</message>
<message>
<source>The file cannot be read this way.</source>
<translation>無法以這種方式讀取檔案。</translation>
</message>
<message>
<source>Lines {first:,} to {last:,}</source>
<translation>第 {first:,} 至 {last:,} 列</translation>
</message>
<message>
<source>{count:row|rows}</source>
<translation>{count:,} 列</translation>
</message>
<message>
<source>{count:column|columns}</source>
<translation>{count:,} 欄</translation>
</message>
<message>
<source>{count:unusable cell|unusable cells}</source>
<translation>{count:,} 個儲存格無法使用</translation>
</message>
<message>
<source>Other…</source>
<translation>其他…</translation>
</message>
<message>
<source>Automatic</source>
<translation>自動</translation>
</message>
<message>
<source>Read the whole file this way</source>
<translation>以這種方式讀取整個檔案</translation>
</message>
<message>
<source>The lines of the file</source>
<translation>檔案的各列</translation>
</message>
<message>
<source>Skipped: {reason}</source>
<translation>已略過：{reason}</translation>
</message>
<message>
<source>Names</source>
<translation>欄名</translation>
</message>
<message>
<source>Units</source>
<translation>單位</translation>
</message>
<message>
<source>Find an input</source>
<translation>尋找輸入</translation>
</message>
<message>
<source>Type part of its name</source>
<translation>輸入名稱的一部分</translation>
</message>
<message>
<source>{count:more input is|more inputs are} out of sight, and still used.</source>
<translation>另有 {count:,} 個輸入未顯示，但仍會使用。</translation>
</message>
<message>
<source>Copy the picture</source>
<translation>複製圖片</translation>
</message>
<message>
<source>Save as a figure…</source>
<translation>儲存為插圖…</translation>
</message>
<message>
<source>The picture is on the clipboard.</source>
<translation>圖片已複製到剪貼簿。</translation>
</message>
<message>
<source>A file</source>
<translation>檔案</translation>
</message>
<message>
<source>Predict each row of a file, or of pasted cells</source>
<translation>預測檔案或所貼上儲存格的每一列</translation>
</message>
<message>
<source>One row</source>
<translation>單筆資料</translation>
</message>
<message>
<source>Type the inputs, and see what moves the prediction</source>
<translation>填入各個輸入，看看是什麼改變了預測值</translation>
</message>
<message>
<source>Find the inputs that give the output you want</source>
<translation>尋找能得到所需輸出的輸入</translation>
</message>
<message>
<source>Solve</source>
<translation>求解</translation>
</message>
<message>
<source>Forecast</source>
<translation>預報</translation>
</message>
<message>
<source>Go on from the latest values of a series</source>
<translation>從序列的最新值往後延伸</translation>
</message>
<message>
<source>What to predict</source>
<translation>預測對象</translation>
</message>
<message>
<source>These answers mean nothing yet. Close this, and press Train or Auto fit first.</source>
<translation>這些結果目前沒有意義。請先關閉此視窗，再按「訓練」或「自動擬合」。</translation>
</message>
<message>
<source>A table with the model's input columns, in any order</source>
<translation>包含模型各輸入欄位的表格，順序不限</translation>
</message>
<message>
<source>Choose a file…</source>
<translation>選擇檔案…</translation>
</message>
<message>
<source>Another file…</source>
<translation>換一個檔案…</translation>
</message>
<message>
<source>Predict cells copied from a spreadsheet, with their headings (Ctrl+V)</source>
<translation>預測從試算表複製的儲存格，須包含標題列（Ctrl+V）</translation>
</message>
<message>
<source>Paste cells</source>
<translation>貼上儲存格</translation>
</message>
<message>
<source>See and correct how the file is read</source>
<translation>查看並更正檔案的讀取方式</translation>
</message>
<message>
<source>Save predictions…</source>
<translation>儲存預測值…</translation>
</message>
<message>
<source>Write this table as a CSV file</source>
<translation>把此表格儲存為 CSV 檔案</translation>
</message>
<message>
<source>Each row of the file gets a prediction. Its columns are matched by name.</source>
<translation>檔案的每一列都會得到一個預測值。各欄位依名稱比對。</translation>
</message>
<message>
<source>Predict another file</source>
<translation>預測另一個檔案</translation>
</message>
<message>
<source>Only the predictions</source>
<translation>僅預測值</translation>
</message>
<message>
<source>Keep only what names the rows, and use the target's own name, as for a submission</source>
<translation>只保留識別各列的欄位，並沿用目標的欄名，方便繳交作業</translation>
</message>
<message>
<source>Name of the predicted column</source>
<translation>預測欄的名稱</translation>
</message>
<message>
<source>Its heading in the saved file. For several targets, put commas between the names.</source>
<translation>它在儲存的檔案中的欄名。有多個目標時，用半形逗號分隔。</translation>
</message>
<message>
<source>90% intervals</source>
<translation>90% 區間</translation>
</message>
<message>
<source>Add columns that say how sure it is</source>
<translation>增加表示把握程度的欄位</translation>
</message>
<message>
<source>A column of flags</source>
<translation>警示欄位</translation>
</message>
<message>
<source>Say in each row why it deserves less trust, if it does</source>
<translation>對不太可信的資料列，註明原因</translation>
</message>
<message>
<source>Output</source>
<translation>輸出</translation>
</message>
<message>
<source>The predictions</source>
<translation>預測結果</translation>
</message>
<message>
<source>Predict a file</source>
<translation>預測檔案</translation>
</message>
<message>
<source>The clipboard holds no text. Copy some cells first.</source>
<translation>剪貼簿中沒有文字。請先複製一些儲存格。</translation>
</message>
<message>
<source>Opening {name}</source>
<translation>正在開啟 {name}</translation>
</message>
<message>
<source>The file can be read in two ways. See Import options.</source>
<translation>此檔案有兩種讀法。請查看「匯入選項」。</translation>
</message>
<message>
<source>Only {columns}</source>
<translation>僅 {columns}</translation>
</message>
<message>
<source>Class probabilities</source>
<translation>各類別的機率</translation>
</message>
<message>
<source>Too few rows are held out to work out an interval.</source>
<translation>驗證集列數太少，無法計算區間。</translation>
</message>
<message>
<source>CSV file</source>
<translation>CSV 檔案</translation>
</message>
<message>
<source>Save the predictions</source>
<translation>儲存預測值</translation>
</message>
<message>
<source>Columns to keep</source>
<translation>要保留的欄位</translation>
</message>
<message>
<source>They are written before the predictions</source>
<translation>這些欄位寫在預測值之前</translation>
</message>
<message>
<source>Keep every column</source>
<translation>保留所有欄位</translation>
</message>
<message>
<source>Keep no column</source>
<translation>不保留任何欄位</translation>
</message>
<message>
<source>How many rows to forecast</source>
<translation>要預報多少列</translation>
</message>
<message>
<source>Steps ahead</source>
<translation>預報步數</translation>
</message>
<message>
<source>The column that puts the rows in order</source>
<translation>決定各列先後的欄位</translation>
</message>
<message>
<source>Time</source>
<translation>時間</translation>
</message>
<message>
<source>Series</source>
<translation>序列</translation>
</message>
<message>
<source>The column that tells several series in one table apart</source>
<translation>區分同一表格中多個序列的欄位</translation>
</message>
<message>
<source>Known beforehand</source>
<translation>事先已知</translation>
</message>
<message>
<source>A column whose future values you can give, such as the kind of day</source>
<translation>你能提供未來值的欄位，例如平日或假日</translation>
</message>
<message>
<source>Find the model that would have forecast the past best, and make it the project's</source>
<translation>找出最能預報過去的模型，並設為專案的模型</translation>
</message>
<message>
<source>Save forecast…</source>
<translation>儲存預報…</translation>
</message>
<message>
<source>The forecast</source>
<translation>預報結果</translation>
</message>
<message>
<source>What comes next in {name}?</source>
<translation>{name} 接下來會怎樣？</translation>
</message>
<message>
<source>A forecast goes on from the data. Open the model's data first.</source>
<translation>預報要從資料接著往下推。請先開啟模型的資料。</translation>
</message>
<message>
<source>Choose a column of numbers to predict, to forecast it.</source>
<translation>要進行預報，請選擇一個數值欄位作為預測目標。</translation>
</message>
<message>
<source>Press Forecast. FitScope tries models on the series' own past, and chooses the lags, the season and the scale that would have forecast it best.</source>
<translation>請按「預報」。FitScope 會用序列本身的歷史試驗各種模型，選出預報得最好的落後期數、週期和尺度。</translation>
</message>
<message>
<source>The order of the rows</source>
<translation>列的順序</translation>
</message>
<message>
<source>Only one</source>
<translation>只有一個</translation>
</message>
<message>
<source>Backtesting</source>
<translation>正在回測</translation>
</message>
<message>
<source>Double-click a value in the table to change it.</source>
<translation>按兩下表格中的值即可修改。</translation>
</message>
<message>
<source>Find the best model</source>
<translation>尋找最佳模型</translation>
</message>
<message>
<source>“{text}” is not one of the values of “{name}”.</source>
<translation>「{text}」不是「{name}」的值之一。</translation>
</message>
<message>
<source>Save the forecast</source>
<translation>儲存預報</translation>
</message>
<message>
<source>Months ahead</source>
<translation>預報月數</translation>
</message>
<message>
<source>Quarters ahead</source>
<translation>預報季數</translation>
</message>
<message>
<source>Years ahead</source>
<translation>預報年數</translation>
</message>
<message>
<source>Days ahead</source>
<translation>預報天數</translation>
</message>
<message>
<source>Hours ahead</source>
<translation>預報小時數</translation>
</message>
<message>
<source>Weeks ahead</source>
<translation>預報週數</translation>
</message>
<message>
<source>The latest values and the forecast</source>
<translation>最新值和預報</translation>
</message>
<message>
<source>Actual</source>
<translation>實際值</translation>
</message>
<message>
<source>The target that the bars are about</source>
<translation>長條圖所針對的目標</translation>
</message>
<message>
<source>The latest values, which predict the next row</source>
<translation>最新的值，用來預測下一列</translation>
</message>
<message>
<source>trained on {low} to {high}</source>
<translation>訓練範圍：{low} 至 {high}</translation>
</message>
<message>
<source>(missing)</source>
<translation>（缺值）</translation>
</message>
<message>
<source>One of the categories seen in training</source>
<translation>訓練時見過的類別之一</translation>
</message>
<message>
<source>It starts at a typical value. Left empty, it counts as missing.</source>
<translation>一開始是典型值。留空則視為遺漏值。</translation>
</message>
<message>
<source>From the typical row's {value}:</source>
<translation>相對於典型資料的 {value}：</translation>
</message>
<message>
<source>From the typical row's {share:.1%} for {name}:</source>
<translation>相對於典型資料屬於 {name} 的機率 {share:.1%}：</translation>
</message>
<message>
<source>This is the typical row. Change an input to see how much it matters.</source>
<translation>這是一筆典型資料。改變一個輸入，看看它的影響有多大。</translation>
</message>
<message>
<source>Take care: {reason}.</source>
<translation>注意：{reason}。</translation>
</message>
<message>
<source>90% interval: {low} to {high}</source>
<translation>90% 區間：{low} 至 {high}</translation>
</message>
<message>
<source>{name}: {share:.1%}</source>
<translation>{name}：{share:.1%}</translation>
</message>
<message>
<source>A target, or a class's probability</source>
<translation>某個目標，或某個類別的機率</translation>
</message>
<message>
<source>What to solve for</source>
<translation>求解對象</translation>
</message>
<message>
<source>equal to</source>
<translation>等於</translation>
</message>
<message>
<source>highest</source>
<translation>最大</translation>
</message>
<message>
<source>lowest</source>
<translation>最小</translation>
</message>
<message>
<source>Find the inputs that give a value, or the highest or the lowest output</source>
<translation>尋找使輸出等於給定值、達到最大或最小的輸入</translation>
</message>
<message>
<source>Goal</source>
<translation>求解目標</translation>
</message>
<message>
<source>The output that you want</source>
<translation>你想要的輸出</translation>
</message>
<message>
<source>Value to reach</source>
<translation>要達到的值</translation>
</message>
<message>
<source>Near the data</source>
<translation>貼近資料</translation>
</message>
<message>
<source>Keep to combinations like the training rows. Elsewhere the model only guesses.</source>
<translation>只考慮與訓練資料相似的組合。在別處，模型只是在猜。</translation>
</message>
<message>
<source>Lower limit</source>
<translation>下限</translation>
</message>
<message>
<source>Set to</source>
<translation>固定為</translation>
</message>
<message>
<source>Upper limit</source>
<translation>上限</translation>
</message>
<message>
<source>(each)</source>
<translation>（每個）</translation>
</message>
<message>
<source>Solve for each category, or for one</source>
<translation>對每個類別求解，或只對其中一個</translation>
</message>
<message>
<source>Left empty, it is the end of the training range.</source>
<translation>留空則取訓練範圍的端點。</translation>
</message>
<message>
<source>Hold it at a value. Left empty, it is solved for.</source>
<translation>把它固定為某個值。留空則對它求解。</translation>
</message>
<message>
<source>Lowest {name}</source>
<translation>{name} 的下限</translation>
</message>
<message>
<source>Highest {name}</source>
<translation>{name} 的上限</translation>
</message>
<message>
<source>free</source>
<translation>待求</translation>
</message>
<message>
<source>The best measured within these limits is {value}, on line {line}.</source>
<translation>此範圍內實測的最佳值為 {value}，在第 {line} 列。</translation>
</message>
<message>
<source>Cancel</source>
<translation>取消</translation>
</message>
<message>
<source>Unsaved work</source>
<translation>未儲存的工作</translation>
</message>
<message>
<source>Delete the selected copies</source>
<translation>刪除選取的副本</translation>
</message>
<message>
<source>Remove…</source>
<translation>刪除…</translation>
</message>
<message>
<source>Go on with this work</source>
<translation>繼續這項工作</translation>
</message>
<message>
<source>A copy stays until you save its work or remove it.</source>
<translation>副本會一直保留，直到你儲存這項工作或刪除它。</translation>
</message>
<message>
<source>Last changed</source>
<translation>修改時間</translation>
</message>
<message>
<source>Remove {count:copy|copies} of unsaved work for good?</source>
<translation>要永久刪除 {count:,} 份未儲存工作的副本嗎？</translation>
</message>
<message>
<source>Remove</source>
<translation>刪除</translation>
</message>
<message>
<source>Solution</source>
<translation>解</translation>
</message>
<message>
<source>Put the solutions on the clipboard as cells, with every digit</source>
<translation>把各個解以儲存格形式複製到剪貼簿，保留全部位數</translation>
</message>
<message>
<source>Solutions</source>
<translation>各個解</translation>
</message>
<message>
<source>The prediction along the free input</source>
<translation>預測值隨待求輸入的變化</translation>
</message>
<message>
<source>{count:solution|solutions}</source>
<translation>{count:,} 個解</translation>
</message>
<message>
<source>set</source>
<translation>已固定</translation>
</message>
<message>
<source>An empty or a full bar means that a limit holds the input back</source>
<translation>長條全空或全滿，表示該輸入受到上下限的限制</translation>
</message>
<message>
<source>Within its limits</source>
<translation>在範圍中的位置</translation>
</message>
<message>
<source>the limit</source>
<translation>範圍端點</translation>
</message>
<message>
<source>The 90% interval allows from {low} to {high}</source>
<translation>90% 區間允許的範圍：{low} 到 {high}</translation>
</message>
<message>
<source>Your unsaved work on {name} is back.</source>
<translation>已復原 {name} 未儲存的工作。</translation>
</message>
<message>
<source>{count:cell|cells} could not be read, and count as missing.</source>
<translation>有 {count:,} 個儲存格無法讀取，視為遺漏值。</translation>
</message>
<message>
<source>Examples</source>
<translation>範例</translation>
</message>
<message>
<source>Draw points…</source>
<translation>繪製資料點…</translation>
</message>
<message>
<source>Lessons</source>
<translation>課程</translation>
</message>
<message>
<source>Open recent</source>
<translation>最近開啟的檔案</translation>
</message>
<message>
<source>Recover unsaved work</source>
<translation>復原未儲存的工作</translation>
</message>
<message>
<source>Picture</source>
<translation>圖片</translation>
</message>
<message>
<source>&amp;File</source>
<translation>檔案(&amp;F)</translation>
</message>
<message>
<source>&amp;Edit</source>
<translation>編輯(&amp;E)</translation>
</message>
<message>
<source>&amp;Train</source>
<translation>訓練(&amp;T)</translation>
</message>
<message>
<source>&amp;Learn</source>
<translation>學習(&amp;L)</translation>
</message>
<message>
<source>&amp;Help</source>
<translation>說明(&amp;H)</translation>
</message>
<message>
<source>Auto fit's limits</source>
<translation>自動擬合的限制</translation>
</message>
<message>
<source>{count:second|seconds}</source>
<translation>{count:,} 秒</translation>
</message>
<message>
<source>At most {n:,} parameters</source>
<translation>最多 {n:,} 個參數</translation>
</message>
<message>
<source>Network or formula</source>
<translation>網路或公式</translation>
</message>
<message>
<source>Network only</source>
<translation>僅網路</translation>
</message>
<message>
<source>Formula only</source>
<translation>僅公式</translation>
</message>
<message>
<source>{setting}: {value}</source>
<translation>{setting}：{value}</translation>
</message>
<message>
<source>More time tries more models, and larger ones</source>
<translation>時間越長，嘗試的模型越多、越大</translation>
</message>
<message>
<source>A small model is easier to read, and fits into firmware or a spreadsheet</source>
<translation>小模型更易讀，也能放進韌體或試算表</translation>
</message>
<message>
<source>No limit</source>
<translation>不限</translation>
</message>
<message>
<source>Given both, it prefers a formula that is as good</source>
<translation>兩者皆可時，若效果相當就優先選公式</translation>
</message>
<message>
<source>Kind</source>
<translation>類型</translation>
</message>
<message>
<source>As the system</source>
<translation>依系統設定</translation>
</message>
<message>
<source>Dark</source>
<translation>深色</translation>
</message>
<message>
<source>Light</source>
<translation>淺色</translation>
</message>
<message>
<source>Theme</source>
<translation>佈景主題</translation>
</message>
<message>
<source>Language</source>
<translation>語言</translation>
</message>
<message>
<source>Presentation mode</source>
<translation>簡報模式</translation>
</message>
<message>
<source>Upper view alone</source>
<translation>只顯示上方檢視</translation>
</message>
<message>
<source>Runs in the large view</source>
<translation>放大顯示實驗</translation>
</message>
<message>
<source>Reset the layout</source>
<translation>重設版面配置</translation>
</message>
<message>
<source>&amp;View</source>
<translation>檢視(&amp;V)</translation>
</message>
<message>
<source>Nothing yet</source>
<translation>尚無</translation>
</message>
<message>
<source>This project: {title}</source>
<translation>本專案：{title}</translation>
</message>
<message>
<source>Edit the lesson</source>
<translation>編輯課程</translation>
</message>
<message>
<source>Write a lesson</source>
<translation>編寫課程</translation>
</message>
<message>
<source>All unsaved work…</source>
<translation>全部未儲存的工作…</translation>
</message>
<message>
<source>Dismiss</source>
<translation>關閉</translation>
</message>
<message>
<source>Hide this advice</source>
<translation>隱藏這則建議</translation>
</message>
<message>
<source>Change the data as suggested. This can be undone.</source>
<translation>依建議變更資料。可以復原。</translation>
</message>
<message>
<source>Train afresh with this change. The present run is kept under Runs.</source>
<translation>依此變更重新訓練。目前結果保留在「實驗」中。</translation>
</message>
<message>
<source>A rare class is seldom the likelier one. A lower threshold for it finds more.</source>
<translation>少見的類別很少成為機率較高的一方。降低它的閾值可以找出更多。</translation>
</message>
<message>
<source>Move the threshold</source>
<translation>調整閾值</translation>
</message>
<message>
<source>The column that the function should give</source>
<translation>函數要預測的欄位</translation>
</message>
<message>
<source>Rows kept out of training, to show how the function does on data it has not seen</source>
<translation>不參與訓練的資料，用來檢驗函數在沒看過的資料上表現如何</translation>
</message>
<message>
<source>A guess. Is this the column to predict?</source>
<translation>這是猜的。要預測的是這個欄位嗎？</translation>
</message>
<message>
<source>What was skipped, assumed or left out</source>
<translation>略過、假定或排除了什麼</translation>
</message>
<message>
<source>More</source>
<translation>更多</translation>
</message>
<message>
<source>Series, classes, the split and scaling</source>
<translation>時間序列、類別、資料切分和標準化</translation>
</message>
<message>
<source>As</source>
<translation>類型</translation>
</message>
<message>
<source>Regression gives a number; classification gives one of some classes</source>
<translation>迴歸輸出一個數值；分類輸出幾個類別中的一個</translation>
</message>
<message>
<source>A class</source>
<translation>類別</translation>
</message>
<message>
<source>A number</source>
<translation>數值</translation>
</message>
<message>
<source>For a series: predict each row from so many rows before it, in order of date</source>
<translation>用於時間序列：依日期排序，用前面這麼多列來預測每一列</translation>
</message>
<message>
<source>none</source>
<translation>無</translation>
</message>
<message>
<source>Hold out what the model will meet in use</source>
<translation>留出的資料應與模型實際會遇到的相似</translation>
</message>
<message>
<source>Groups of</source>
<translation>分組依據</translation>
</message>
<message>
<source>Rows with the same value here stay on one side</source>
<translation>此欄位值相同的資料列會分在同一側</translation>
</message>
<message>
<source>After</source>
<translation>晚於</translation>
</message>
<message>
<source>Rows later than this date are held out</source>
<translation>晚於此日期的資料列留作驗證集</translation>
</message>
<message>
<source>Scale the data</source>
<translation>標準化資料</translation>
</message>
<message>
<source>Train on columns of mean 0 and spread 1, which is much easier. Switch it off to check a step by hand. Results are in the data's own units either way.</source>
<translation>把各欄位轉成平均值 0、標準差 1，訓練會容易得多。要手算驗證某一步時可以關閉。不論開或關，結果都採用資料的原始單位。</translation>
</message>
<message>
<source>{reason}.</source>
<translation>{reason}。</translation>
</message>
<message>
<source>{count:note|notes}</source>
<translation>{count:,} 則附註</translation>
</message>
<message>
<source>Count as a number</source>
<translation>當作數值</translation>
</message>
<message>
<source>Count them again</source>
<translation>重新計入</translation>
</message>
<message>
<source>Use these cells as they are written. This can be undone.</source>
<translation>依原樣使用這些儲存格。可以復原。</translation>
</message>
<message>
<source>A model without its data. Open a file with its columns to train it further.</source>
<translation>此模型不含資料。開啟含有對應欄位的檔案即可繼續訓練。</translation>
</message>
<message>
<source>{rows:row|rows}, none held out</source>
<translation>{rows:,} 筆，無驗證集</translation>
</message>
<message>
<source>{train:,} rows train, {held:,} held out at random</source>
<translation>訓練 {train:,} 筆，隨機留出 {held:,} 筆驗證</translation>
</message>
<message>
<source>{train:,} rows train, {held:,} held out</source>
<translation>訓練集 {train:,} 筆，驗證集 {held:,} 筆</translation>
</message>
<message>
<source>A function of x, such as sin(2*x) + x^2/4</source>
<translation>x 的函數，如 sin(2*x) + x^2/4</translation>
</message>
<message>
<source>The smallest x</source>
<translation>x 的最小值</translation>
</message>
<message>
<source>x from, to</source>
<translation>x 的範圍</translation>
</message>
<message>
<source>The largest x</source>
<translation>x 的最大值</translation>
</message>
<message>
<source>How far the points scatter about the true function</source>
<translation>資料點偏離真實函數的程度</translation>
</message>
<message>
<source>Noise</source>
<translation>雜訊</translation>
</message>
<message>
<source>How many points there are</source>
<translation>資料點的個數</translation>
</message>
<message>
<source>Diagram of the network</source>
<translation>網路結構圖</translation>
</message>
<message>
<source>Drag up or down to change it, or double-click to type.</source>
<translation>上下拖曳可修改，按兩下可輸入。</translation>
</message>
<message>
<source>The size of layer {layer}'s gradient, on a log scale: {size}. Step has more, under Layers.</source>
<translation>第 {layer} 層梯度的大小（對數刻度）：{size}。詳見「單步」中的「各層」。</translation>
</message>
<message>
<source>Once Tab has reached the diagram, the arrows choose an edge or a neuron, + and − change it, and Enter lets you type.</source>
<translation>用 Tab 鍵移到網路圖後，方向鍵選擇連線或神經元，+ 和 − 修改它，按 Enter 可輸入。</translation>
</message>
<message>
<source>Violet edges are positive weights and orange ones negative. Bolder is larger.</source>
<translation>紫色連線是正權重，橙色是負權重。線越粗，絕對值越大。</translation>
</message>
<message>
<source>Saturated: every row lands where it is flat, so it has stopped learning.</source>
<translation>飽和：每筆資料都落在它的平坦區，因此它已停止學習。</translation>
</message>
<message>
<source>Dead: it is off for every row, so it has stopped learning.</source>
<translation>死亡：它對每筆資料都沒有反應，因此已停止學習。</translation>
</message>
<message>
<source>Judged on a sample of {count:row|rows}.</source>
<translation>依據抽樣的 {count:,} 筆資料判斷。</translation>
</message>
<message>
<source>Size of each layer's gradient</source>
<translation>各層梯度的大小</translation>
</message>
<message>
<source>Type a value, and press Enter</source>
<translation>輸入數值後按 Enter</translation>
</message>
<message>
<source>Scaled, as in Step. In the data's units: {value}</source>
<translation>已標準化，與「單步」相同。以資料的單位表示：{value}</translation>
</message>
<message>
<source>Pick a curve, or type a formula or a word such as EC50. It is fitted at once.</source>
<translation>選一條曲線，或輸入公式、關鍵字（如 EC50），即可立即擬合。</translation>
</message>
<message>
<source>Choose from the well-known curves</source>
<translation>從常用曲線中選擇</translation>
</message>
<message>
<source>Curves</source>
<translation>曲線庫</translation>
</message>
<message>
<source>Searching for the parameters</source>
<translation>正在搜尋參數</translation>
</message>
<message>
<source>Give up the search, and keep the present model</source>
<translation>放棄搜尋，保留目前模型</translation>
</message>
<message>
<source>The column that x stands for</source>
<translation>x 所代表的欄位</translation>
</message>
<message>
<source>x is</source>
<translation>x 代表</translation>
</message>
<message>
<source>Give each value of this column a curve, with parameters of its own</source>
<translation>為此欄位的每個值各擬合一條曲線，各有自己的參數</translation>
</message>
<message>
<source>Groups</source>
<translation>分組</translation>
</message>
<message>
<source>The group whose parameters are listed</source>
<translation>要列出哪一組的參數</translation>
</message>
<message>
<source>± error, 95% interval</source>
<translation>± 標準誤，95% 區間</translation>
</message>
<message>
<source>Search for the best parameters again, and go on by Levenberg-Marquardt</source>
<translation>重新搜尋最佳參數，並改用 Levenberg-Marquardt</translation>
</message>
<message>
<source>This is not the best fit, so there are no errors yet. Train to descend.</source>
<translation>目前不是最佳擬合，因此還沒有標準誤。開始訓練即可下降。</translation>
</message>
<message>
<source>This is a local minimum: other values fit better.</source>
<translation>這是局部極小值：其他的值擬合得更好。</translation>
</message>
<message>
<source>Formula to fit</source>
<translation>要擬合的公式</translation>
</message>
<message>
<source>Type a formula, and press Enter. Names of columns are its inputs, and x is the one input; all other names are parameters. No starting values are needed.</source>
<translation>輸入公式後按 Enter 鍵。欄名是輸入，x 代表唯一的輸入；其他名稱都是參數。無需初始值。</translation>
</message>
<message>
<source>The function. Its coloured symbols are the parameters that the fit finds.</source>
<translation>這就是函數。彩色符號是要擬合的參數。</translation>
</message>
<message>
<source>The formula, typeset</source>
<translation>排版後的公式</translation>
</message>
<message>
<source>Fix {name}</source>
<translation>固定 {name}</translation>
</message>
<message>
<source>Options of {name}</source>
<translation>{name} 的選項</translation>
</message>
<message>
<source>Set bounds, or have all the groups share this parameter</source>
<translation>設定上下界，或讓各組共用此參數</translation>
</message>
<message>
<source>The fit keeps the parameter within its bounds. Leave one empty for none.</source>
<translation>擬合時參數不會超出上下界。留空表示不限。</translation>
</message>
<message>
<source>Lower bound of {name}</source>
<translation>{name} 的下界</translation>
</message>
<message>
<source>Upper bound of {name}</source>
<translation>{name} 的上界</translation>
</message>
<message>
<source>Fit one value for all the groups, rather than one for each</source>
<translation>為所有組擬合同一個值，而不是每組一個</translation>
</message>
<message>
<source>Shared</source>
<translation>共用</translation>
</message>
<message>
<source>Bounds</source>
<translation>範圍</translation>
</message>
<message>
<source>Hold it at this value, and fit the others</source>
<translation>固定為此值，擬合其餘參數</translation>
</message>
<message>
<source>Let the fit find it again</source>
<translation>重新由擬合確定</translation>
</message>
<message>
<source>shared</source>
<translation>共用</translation>
</message>
<message>
<source>Drag sideways to change {name}, and see what it does</source>
<translation>左右拖曳以改變 {name}，看看它的作用</translation>
</message>
<message>
<source>Drag {name}</source>
<translation>拖曳 {name}</translation>
</message>
<message>
<source>Type a value, or press Up and Down. Train then descends from there.</source>
<translation>輸入一個值，或按上下方向鍵。訓練會從這裡開始下降。</translation>
</message>
<message>
<source>The value that it is held at</source>
<translation>它被固定在此值</translation>
</message>
<message>
<source>fixed</source>
<translation>已固定</translation>
</message>
<message>
<source>not known</source>
<translation>無法確定</translation>
</message>
<message>
<source>on its bound</source>
<translation>位於邊界</translation>
</message>
<message>
<source>{lower} to {upper}</source>
<translation>{lower} 至 {upper}</translation>
</message>
<message>
<source>The 95% interval, {ends}: the values that the data allows</source>
<translation>95% 區間為 {ends}：資料所允許的值</translation>
</message>
<message>
<source>The standard error: how much the value would vary if you measured again</source>
<translation>標準誤：重新量測時，此值會有多大的變動</translation>
</message>
<message>
<source>The columns that the function is given. Shift-click ticks a whole range.</source>
<translation>提供給函數的欄位。按住 Shift 點選可勾選一段範圍。</translation>
</message>
<message>
<source>From</source>
<translation>輸入</translation>
</message>
<message>
<source>Choose in the table</source>
<translation>在表格中選擇</translation>
</message>
<message>
<source>{chosen:,} of {all:,}</source>
<translation>已選 {chosen:,}/{all:,}</translation>
</message>
<message>
<source>Filter</source>
<translation>篩選</translation>
</message>
<message>
<source>Give the function squares, products and sines of its inputs. With the right ones, a model without a hidden layer can follow a curve or enclose a class.</source>
<translation>把輸入的平方、乘積和正弦也交給函數。選得合適，沒有隱藏層的模型也能擬合曲線或圈出一個類別。</translation>
</message>
<message>
<source>Computed inputs</source>
<translation>衍生輸入</translation>
</message>
<message>
<source>More inputs, such as x²</source>
<translation>更多輸入，如 x²</translation>
</message>
<message>
<source>The step's text</source>
<translation>步驟的文字</translation>
</message>
<message>
<source>Previous step</source>
<translation>上一步</translation>
</message>
<message>
<source>Next step</source>
<translation>下一步</translation>
</message>
<message>
<source>Change this lesson, and save it to hand it out</source>
<translation>修改這堂課，儲存後即可發給學生</translation>
</message>
<message>
<source>Done</source>
<translation>完成</translation>
</message>
<message>
<source>See the lesson as a student will</source>
<translation>以學生的角度檢視課程</translation>
</message>
<message>
<source>Lesson</source>
<translation>課程</translation>
</message>
<message>
<source>Lesson: run, or go on</source>
<translation>課程：執行或繼續</translation>
</message>
<message>
<source>Lesson: go back</source>
<translation>課程：上一步</translation>
</message>
<message>
<source>Next lesson</source>
<translation>下一課</translation>
</message>
<message>
<source>Do what this step describes (Page Down)</source>
<translation>執行這一步所說的操作（Page Down）</translation>
</message>
<message>
<source>{number}. {title}</source>
<translation>{number}. {title}</translation>
</message>
<message>
<source>No button</source>
<translation>無按鈕</translation>
</message>
<message>
<source>Reveal the set-up</source>
<translation>揭曉設定</translation>
</message>
<message>
<source>Train from the start</source>
<translation>從頭訓練</translation>
</message>
<message>
<source>Train on</source>
<translation>繼續訓練</translation>
</message>
<message>
<source>Repeat the sweep</source>
<translation>再掃描一次</translation>
</message>
<message>
<source>All scores</source>
<translation>全部指標</translation>
</message>
<message>
<source>One score, on training and held-out rows</source>
<translation>一個指標：訓練集和驗證集</translation>
</message>
<message>
<source>One score, on training rows</source>
<translation>一個指標：僅訓練集</translation>
</message>
<message>
<source>No scores</source>
<translation>不顯示指標</translation>
</message>
<message>
<source>Lesson title</source>
<translation>課程標題</translation>
</message>
<message>
<source>The title of the whole lesson</source>
<translation>整堂課的標題</translation>
</message>
<message>
<source>What should the class notice in this step?</source>
<translation>這一步要讓學生注意什麼？</translation>
</message>
<message>
<source>Button</source>
<translation>按鈕</translation>
</message>
<message>
<source>What this step's button, and Page Down, will do</source>
<translation>這一步的按鈕和 Page Down 鍵要做的事</translation>
</message>
<message>
<source>Such as “Try a larger rate”</source>
<translation>例如「試試更大的學習率」</translation>
</message>
<message>
<source>Words on the button</source>
<translation>按鈕上的文字</translation>
</message>
<message>
<source>Update step</source>
<translation>更新步驟</translation>
</message>
<message>
<source>Give this step the present data, model, training, views and speed. Its words stay</source>
<translation>把目前的資料、模型、訓練設定、檢視和速度存入這一步，文字保持不變</translation>
</message>
<message>
<source>A new step after this one, with the present data, model, training and views</source>
<translation>在這一步之後新增一步，採用目前的資料、模型、訓練設定和檢視</translation>
</message>
<message>
<source>Add step</source>
<translation>新增步驟</translation>
</message>
<message>
<source>Move, delete, or hide scores</source>
<translation>移動、刪除或隱藏指標</translation>
</message>
<message>
<source>Move earlier</source>
<translation>往前移</translation>
</message>
<message>
<source>Move later</source>
<translation>往後移</translation>
</message>
<message>
<source>Delete this step</source>
<translation>刪除這一步</translation>
</message>
<message>
<source>A step holds {limit:,} characters. Add another for the rest.</source>
<translation>每一步最多 {limit:,} 個字元，其餘內容請另加一步。</translation>
</message>
<message>
<source>Step {number} now has the present set-up.</source>
<translation>第 {number} 步已採用目前設定。</translation>
</message>
<message>
<source>Layers of neurons, which can take any shape that the data has</source>
<translation>由多層神經元組成，能貼合資料的任何形狀</translation>
</message>
<message>
<source>Network</source>
<translation>網路</translation>
</message>
<message>
<source>Formula</source>
<translation>公式</translation>
</message>
<message>
<source>A curve that you choose or type, with a few parameters that mean something</source>
<translation>由你選擇或輸入的曲線，只有幾個意義明確的參數</translation>
</message>
<message>
<source>Remove the last layer</source>
<translation>刪除最後一層</translation>
</message>
<message>
<source>Add a hidden layer. What has been learnt is kept.</source>
<translation>新增一個隱藏層。已學到的內容會保留。</translation>
</message>
<message>
<source>The unknowns that training looks for: all of θ</source>
<translation>訓練要尋找的未知數：整個 θ</translation>
</message>
<message>
<source>{count:hidden layer|hidden layers}</source>
<translation>{count:,} 個隱藏層</translation>
</message>
<message>
<source>Remove a neuron</source>
<translation>刪除一個神經元</translation>
</message>
<message>
<source>Remove the neuron that the others can best stand in for</source>
<translation>刪除最容易被其他神經元替代的那一個</translation>
</message>
<message>
<source>Add a neuron</source>
<translation>新增一個神經元</translation>
</message>
<message>
<source>Add a neuron. The function stays as it is until training goes on.</source>
<translation>新增一個神經元。繼續訓練之前，函數保持不變。</translation>
</message>
<message>
<source>Neurons</source>
<translation>神經元</translation>
</message>
<message>
<source>The neurons in this layer. Type any number.</source>
<translation>這一層的神經元數，可直接輸入。</translation>
</message>
<message>
<source>Activation</source>
<translation>激勵函數</translation>
</message>
<message>
<source>Activation of all layers</source>
<translation>所有層的激勵函數</translation>
</message>
<message>
<source>The activation: the bend that each neuron of this layer makes</source>
<translation>激勵函數：這一層的每個神經元如何彎折</translation>
</message>
<message>
<source>Give all layers {count:neuron|neurons}</source>
<translation>所有層都用 {count:,} 個神經元</translation>
</message>
<message>
<source>Remove this layer</source>
<translation>刪除這一層</translation>
</message>
<message>
<source>Root mean squared error: the typical miss, in the target's units</source>
<translation>均方根誤差：典型的誤差大小，單位與目標相同</translation>
</message>
<message>
<source>Mean absolute error: the average miss, in the target's units</source>
<translation>平均絕對誤差：平均的誤差大小，單位與目標相同</translation>
</message>
<message>
<source>The share of the target's variation that is explained; 1 is perfect</source>
<translation>目標的變化中能被解釋的比例，1 為完美</translation>
</message>
<message>
<source>The average miss as a share of the label, if labels have one sign</source>
<translation>誤差佔標籤值的平均比例（標籤須同號）</translation>
</message>
<message>
<source>The worst miss on any one row, in the target's units</source>
<translation>單筆資料的最大誤差，單位與目標相同</translation>
</message>
<message>
<source>The share of rows that are given the right class</source>
<translation>分類正確的資料所佔的比例</translation>
</message>
<message>
<source>Small when the right class is given a high probability</source>
<translation>正確類別得到的機率越高，它就越小</translation>
</message>
<message>
<source>How often a row of a class is ranked above a row of another. 1 is perfect, and 0.5 is guessing, however rare the class.</source>
<translation>某類別的資料排在其他類別之前的頻率。不論該類別多麼少見，1 為完美，0.5 相當於亂猜。</translation>
</message>
<message>
<source>On the rows that the model has learnt from</source>
<translation>在模型學習過的資料上</translation>
</message>
<message>
<source>More scores</source>
<translation>更多指標</translation>
</message>
<message>
<source>Scores need the model's data.</source>
<translation>計算指標需要模型的資料。</translation>
</message>
<message>
<source>{measure} of simple models</source>
<translation>簡單模型的 {measure}</translation>
</message>
<message>
<source>Each class's recall</source>
<translation>各類別的召回率</translation>
</message>
<message>
<source>The relative and the largest error</source>
<translation>相對誤差和最大誤差</translation>
</message>
<message>
<source>Less</source>
<translation>收合</translation>
</message>
<message>
<source>A baseline to beat: the {measure} of a much simpler model</source>
<translation>需要超越的基準：一個簡單得多的模型的 {measure}</translation>
</message>
<message>
<source>Of the rows that are “{name}”, the share that the model finds</source>
<translation>實際為「{name}」的資料列中被模型找出的比例</translation>
</message>
<message>
<source>The {count} lowest are shown.</source>
<translation>只顯示最低的 {count} 個。</translation>
</message>
<message>
<source>Recall: {name}</source>
<translation>召回率：{name}</translation>
</message>
<message>
<source>Scored on a sample of {count:row|rows}</source>
<translation>依抽樣的 {count:,} 列計算</translation>
</message>
<message>
<source>Nine in ten new rows should lie this close to the prediction</source>
<translation>九成的新資料與預測值之差應在此範圍內</translation>
</message>
<message>
<source>90% interval: ± {margin}</source>
<translation>90% 區間：± {margin}</translation>
</message>
<message>
<source>90% interval: typically ± {margin}</source>
<translation>90% 區間：一般為 ± {margin}</translation>
</message>
<message>
<source>Nine in ten new rows should lie within the band. It follows the noise, so it may be wider in places, or lopsided: this is half its median width.</source>
<translation>新資料中約九成應落在區間帶內。區間帶隨雜訊變化，可能局部更寬或上下不對稱：這裡是其寬度中位數的一半。</translation>
</message>
<message>
<source>An interval takes at least {count} held-out rows</source>
<translation>計算區間至少需要 {count} 列驗證資料</translation>
</message>
<message>
<source>Too few held-out rows for an interval</source>
<translation>驗證集太小，無法計算區間</translation>
</message>
<message>
<source>Backtested</source>
<translation>回測</translation>
</message>
<message>
<source>Cross-validated</source>
<translation>交叉驗證</translation>
</message>
<message>
<source>Rows were predicted by models that had not seen them, in {count:fold|folds}.</source>
<translation>每筆資料都由沒看過它的模型預測，共 {count:,} 折。</translation>
</message>
<message>
<source>Before the refit</source>
<translation>重新擬合前</translation>
</message>
<message>
<source>On the rows that were held out, before the model learnt from those too.</source>
<translation>在原本的驗證集上，也就是模型學習這些資料之前。</translation>
</message>
<message>
<source>On rows that the model has not learnt from.</source>
<translation>在模型沒學習過的資料上。</translation>
</message>
<message>
<source>No rows are held out. Cross-validate, in the Train menu.</source>
<translation>沒有驗證集。可在「訓練」選單中進行交叉驗證。</translation>
</message>
<message>
<source>The ± is one standard error: other such rows could give that much more or less.</source>
<translation>± 是一個標準誤：換一批同類的資料，分數可能相差這麼多。</translation>
</message>
<message>
<source>Auto fit: {share:.0%}</source>
<translation>自動擬合：{share:.0%}</translation>
</message>
<message>
<source>Found by auto fit</source>
<translation>由自動擬合得到</translation>
</message>
<message>
<source>Epoch {epoch:,}</source>
<translation>第 {epoch:,} 回合</translation>
</message>
<message>
<source>batch {batch} of {batches:,}</source>
<translation>批次 {batch}/{batches:,}</translation>
</message>
<message>
<source>{count:update|updates}</source>
<translation>{count:,} 次更新</translation>
</message>
<message>
<source>{rate:,.0f} updates/s</source>
<translation>{rate:,.0f} 次更新/秒</translation>
</message>
<message>
<source>Rewound. Training on from here replaces what came after.</source>
<translation>已倒回。從這裡繼續訓練，會取代之後的紀錄。</translation>
</message>
<message>
<source>Press Space to train</source>
<translation>按空白鍵開始訓練</translation>
</message>
<message>
<source>Decay, regularisation, stopping and the start</source>
<translation>衰減、正則化、停止條件與初始狀態</translation>
</message>
<message>
<source>The number that training lowers: how wrong the function is on average</source>
<translation>訓練要降低的數值：函數平均錯了多少</translation>
</message>
<message>
<source>How a gradient becomes a step</source>
<translation>如何由梯度得出更新量</translation>
</message>
<message>
<source>Auto fit keeps this loss, but uses none of the settings below.</source>
<translation>自動擬合沿用此損失，但不使用下面的設定。</translation>
</message>
<message>
<source>How auto fit found the weights: {method}. The settings below are for training on.</source>
<translation>自動擬合求得權重的方法：{method}。下面的設定用於繼續訓練。</translation>
</message>
<message>
<source>The error of one row, in terms of label and prediction</source>
<translation>一筆資料的誤差，用 label（標籤）和 prediction（預測值）表示</translation>
</message>
<message>
<source>Bayesian regularisation</source>
<translation>貝氏正則化</translation>
</message>
<message>
<source>Infer from the data how strongly to keep the weights small</source>
<translation>由資料推斷要把權重壓得多小</translation>
</message>
<message>
<source>The learning rate α sizes each step. Too small crawls; too large overshoots.</source>
<translation>學習率 α 決定每一步的大小。太小會很慢，太大會衝過頭。</translation>
</message>
<message>
<source>How many rows each update looks at. Type 0 for all of them.</source>
<translation>批次（batch）大小：每次更新（update）使用幾筆資料。輸入 0 表示全部。</translation>
</message>
<message>
<source>all rows</source>
<translation>全部資料</translation>
</message>
<message>
<source>Rate decay</source>
<translation>學習率衰減</translation>
</message>
<message>
<source>A rate that falls over the epochs lets the weights settle</source>
<translation>學習率隨回合下降，可讓權重穩定下來</translation>
</message>
<message>
<source>Cosine</source>
<translation>餘弦</translation>
</message>
<message>
<source>Pulls the weights towards zero, against overfitting. Try 0.001.</source>
<translation>把權重拉向零，以抑制過度擬合。可試試 0.001。</translation>
</message>
<message>
<source>Pulls every weight equally hard, so that useless ones vanish. Try 0.001.</source>
<translation>以相同的力道把每個權重拉向零，使無用的權重消失。可試試 0.001。</translation>
</message>
<message>
<source>The share of hidden neurons that each training row must do without. Try 0.1.</source>
<translation>訓練時，每筆資料隨機停用的隱藏神經元比例（dropout）。可試試 0.1。</translation>
</message>
<message>
<source>Stop after so many passes over the training rows</source>
<translation>把訓練集看完一遍是一個回合（epoch）。跑完這麼多回合就停止</translation>
</message>
<message>
<source>Stop once the held-out loss has not improved for so many epochs. 0 never does.</source>
<translation>驗證集損失連續這麼多回合沒有改善就停止。0 表示不提前停止。</translation>
</message>
<message>
<source>never stop</source>
<translation>不提前停止</translation>
</message>
<message>
<source>Stop once the error on the training rows is this small, in the data's units</source>
<translation>訓練集誤差小到此值就停止，採用資料的原始單位</translation>
</message>
<message>
<source>How the first weights are drawn. Xavier suits tanh and He suits ReLU; small ones fade from layer to layer, and zeros leave all neurons alike. A change starts anew.</source>
<translation>初始權重的抽取方式。Xavier 適合 tanh，He 適合 ReLU；很小的權重會使訊號逐層減弱，全為零則使所有神經元完全相同。變更後會重新開始。</translation>
</message>
<message>
<source>Decides the random start and the order of the rows</source>
<translation>決定隨機起點和各列的順序</translation>
</message>
<message>
<source>Keep the best weights</source>
<translation>保留最佳權重</translation>
</message>
<message>
<source>On stopping, go back to the weights with the lowest held-out loss</source>
<translation>停止時，回到驗證集損失最低的那組權重</translation>
</message>
<message>
<source>Confusion matrix</source>
<translation>混淆矩陣</translation>
</message>
<message>
<source>{count:row|rows} of {label} predicted as {predicted}</source>
<translation>{count:,} 列 {label} 被預測為 {predicted}</translation>
</message>
<message>
<source>Line {line:,}</source>
<translation>第 {line:,} 列</translation>
</message>
<message>
<source>Auto fit left it out, as far from all others.</source>
<translation>此列遠離其他資料，已被自動擬合排除。</translation>
</message>
<message>
<source>Bring this row back</source>
<translation>還原此列</translation>
</message>
<message>
<source>Leave this row out</source>
<translation>排除此列</translation>
</message>
<message>
<source>Show in the table</source>
<translation>在表格中顯示</translation>
</message>
<message>
<source>{count:,} of the batch's {size:,}</source>
<translation>本批次 {size:,} 筆中的 {count:,} 筆</translation>
</message>
<message>
<source>{count:,} predicted at or below 0</source>
<translation>{count:,} 個預測值不大於 0</translation>
</message>
<message>
<source>Row</source>
<translation>列</translation>
</message>
<message>
<source>Series shown</source>
<translation>顯示的序列</translation>
</message>
<message>
<source>Which of the table's series to show</source>
<translation>顯示表格中的哪個序列</translation>
</message>
<message>
<source>Sample of {count:row|rows}</source>
<translation>抽樣 {count:,} 列</translation>
</message>
<message>
<source>Sample</source>
<translation>抽樣</translation>
</message>
<message>
<source>Click an entry to hide or show it, or use Tab, the arrows and Space.</source>
<translation>點選圖例中的項目可隱藏或顯示，也可使用 Tab、方向鍵和空白鍵。</translation>
</message>
<message>
<source>Click for a linear axis.</source>
<translation>點選切換為線性座標軸。</translation>
</message>
<message>
<source>Click for a log axis.</source>
<translation>點選切換為對數座標軸。</translation>
</message>
<message>
<source>Once Tab has reached the plot, X and Y switch its axes between linear and log.</source>
<translation>用 Tab 鍵選取圖表後，按 X 或 Y 可在線性與對數座標軸之間切換。</translation>
</message>
<message>
<source>ROC curve</source>
<translation>ROC 曲線</translation>
</message>
<message>
<source>Each point of the curve is one threshold. Drag the ring, or use the arrow keys, to trade rows that are missed against false alarms.</source>
<translation>曲線上的每個點對應一個閾值。拖曳圓環或使用方向鍵，在漏報與誤報之間取捨。</translation>
</message>
<message>
<source>False positive rate</source>
<translation>偽陽性率</translation>
</message>
<message>
<source>Recall of {name}</source>
<translation>{name} 的召回率</translation>
</message>
<message>
<source>FitScope project</source>
<translation>FitScope 專案</translation>
</message>
<message>
<source>Save the project</source>
<translation>儲存專案</translation>
</message>
<message>
<source>{name} has changed since it was opened here, perhaps in another window. Saving over it would lose those changes.</source>
<translation>{name} 在這裡開啟後已被更動，可能是另一個視窗所為。覆寫它會失去那些變更。</translation>
</message>
<message>
<source>Save as…</source>
<translation>另存新檔…</translation>
</message>
<message>
<source>Replace it</source>
<translation>取代</translation>
</message>
<message>
<source>Save the changes to {name}?</source>
<translation>要儲存對 {name} 的變更嗎？</translation>
</message>
<message>
<source>Your work on {name} is not saved, and no copy of it could be kept. {cause}</source>
<translation>你在 {name} 的工作尚未儲存，也無法保留副本。{cause}</translation>
</message>
<message>
<source>Toolbar</source>
<translation>工具列</translation>
</message>
<message>
<source>Generated data to try things on</source>
<translation>可供嘗試的模擬資料</translation>
</message>
<message>
<source>Short lessons, one idea each</source>
<translation>簡短的課程，每課講一個概念</translation>
</message>
<message>
<source>Speed</source>
<translation>速度</translation>
</message>
<message>
<source>Up to one batch a frame, every batch is drawn. Faster, the newest state is.</source>
<translation>每個畫格不超過一個批次（batch）時，每個批次都會畫出；更快時只畫最新狀態。</translation>
</message>
<message>
<source>Flat out</source>
<translation>全速</translation>
</message>
<message>
<source>One batch a frame</source>
<translation>每畫格一個批次</translation>
</message>
<message>
<source>{count:batch|batches} a second</source>
<translation>每秒 {count:,} 個批次</translation>
</message>
<message>
<source>Fit</source>
<translation>擬合</translation>
</message>
<message>
<source>The function found so far, over the data</source>
<translation>目前找到的函數，疊加在資料上</translation>
</message>
<message>
<source>Pieces</source>
<translation>分量</translation>
</message>
<message>
<source>The function as a constant plus one piece for each neuron</source>
<translation>把函數拆成一個常數，加上每個神經元的分量</translation>
</message>
<message>
<source>Error surface</source>
<translation>誤差曲面</translation>
</message>
<message>
<source>The loss over the parameters, and the path that training takes down it</source>
<translation>損失隨參數的變化，以及訓練沿曲面下降的路徑</translation>
</message>
<message>
<source>Step</source>
<translation>單步</translation>
</message>
<message>
<source>The next update in numbers, to check by hand</source>
<translation>下一次更新（update）的實際數值，可以手算驗證</translation>
</message>
<message>
<source>Where the model is wrong, and which inputs matter</source>
<translation>模型錯在哪裡，哪些輸入重要</translation>
</message>
<message>
<source>The columns and rows of the data, and what each is used for</source>
<translation>資料的各欄位各列，以及各自的用途</translation>
</message>
<message>
<source>How wrong the model has been, update by update</source>
<translation>每次更新（update）時，模型錯了多少</translation>
</message>
<message>
<source>Runs</source>
<translation>實驗</translation>
</message>
<message>
<source>Your earlier tries, side by side</source>
<translation>並排比較之前的各次嘗試</translation>
</message>
<message>
<source>Copy or save a picture of this view</source>
<translation>複製或儲存此檢視的圖片</translation>
</message>
<message>
<source>Views</source>
<translation>檢視</translation>
</message>
<message>
<source>This view needs the model's data. Open its file to see it.</source>
<translation>此檢視需要模型的資料。請開啟其資料檔。</translation>
</message>
<message>
<source>Target shown</source>
<translation>顯示的目標</translation>
</message>
<message>
<source>Which of the predicted columns to show</source>
<translation>顯示哪一個預測欄</translation>
</message>
<message>
<source>The class is predicted wherever its probability is above this. A lower threshold finds more of its rows, and raises more false alarms. Predictions and exports use it.</source>
<translation>機率高於此值就預測為該類別。閾值越低，找出的該類別資料越多，誤報也越多。預測和匯出都會使用此閾值。</translation>
</message>
<message>
<source>Precision and recall</source>
<translation>精確率與召回率</translation>
</message>
<message>
<source>Held-out rows show how new data would fare</source>
<translation>驗證集反映模型在新資料上的表現</translation>
</message>
<message>
<source>Rows shown</source>
<translation>顯示的資料列</translation>
</message>
<message>
<source>Held-out rows</source>
<translation>驗證集</translation>
</message>
<message>
<source>Training rows</source>
<translation>訓練集</translation>
</message>
<message>
<source>Predict {name} above</source>
<translation>判為 {name} 的閾值</translation>
</message>
<message>
<source>{right:,} right in a sample of {count:row|rows}</source>
<translation>抽樣的 {count:,} 列中有 {right:,} 列正確</translation>
</message>
<message>
<source>{right:,} of {count:row|rows} right</source>
<translation>{count:,} 列中有 {right:,} 列正確</translation>
</message>
<message>
<source>AUC is the chance that a row of a class is given a higher probability of it than a row of another class: 0.5 is guessing, and 1 is perfect.</source>
<translation>AUC 是某類別的一筆資料，比其他類別的一筆資料得到更高的該類別機率的可能性：0.5 相當於亂猜，1 為完美。</translation>
</message>
<message>
<source>Of the rows predicted as this class, the share that truly belong to it</source>
<translation>預測為此類別的資料列中，確實屬於此類別的比例</translation>
</message>
<message>
<source>Of the rows that belong to this class, the share that are predicted as it</source>
<translation>屬於此類別的資料列中，被預測為此類別的比例</translation>
</message>
<message>
<source>In brackets is the 95% interval: a few rows tell little about new ones.</source>
<translation>括號內是 95% 區間：列數少時，難以推知新資料上的表現。</translation>
</message>
<message>
<source>Class</source>
<translation>類別</translation>
</message>
<message>
<source>Precision</source>
<translation>精確率</translation>
</message>
<message>
<source>Recall</source>
<translation>召回率</translation>
</message>
<message>
<source>Inputs that matter</source>
<translation>重要的輸入</translation>
</message>
<message>
<source>How many times larger the error on held-out rows gets when the input is shuffled.</source>
<translation>打亂該輸入後，驗證集誤差變為原來的多少倍。</translation>
</message>
<message>
<source>How many times larger the training error gets when the input is shuffled.</source>
<translation>打亂該輸入後，訓練集誤差變為原來的多少倍。</translation>
</message>
<message>
<source>On a large table it is estimated from a sample of the rows.</source>
<translation>表格較大時，以抽樣的資料估計。</translation>
</message>
<message>
<source>Inputs that say the same can stand in for one another, and so seem to matter less.</source>
<translation>資訊相同的輸入可以互相替代，因此會顯得不那麼重要。</translation>
</message>
<message>
<source>Error</source>
<translation>誤差</translation>
</message>
<message>
<source>Worst rows</source>
<translation>誤差最大的資料列</translation>
</message>
<message>
<source>The row's line in the file. Click to see it in the table.</source>
<translation>該列在檔案中的列號。點選可在表格中查看。</translation>
</message>
<message>
<source>Worst in sample</source>
<translation>抽樣中誤差最大</translation>
</message>
<message>
<source>Errors of the rows</source>
<translation>各列的誤差</translation>
</message>
<message>
<source>Histogram of the errors</source>
<translation>誤差直方圖</translation>
</message>
<message>
<source>Plot against</source>
<translation>橫軸</translation>
</message>
<message>
<source>Errors that are only noise form a level band, whatever they are plotted against</source>
<translation>如果誤差只是雜訊，不論橫軸是什麼，都會形成一條水平的帶狀</translation>
</message>
<message>
<source>By {name}</source>
<translation>依 {name}</translation>
</message>
<message>
<source>By prediction</source>
<translation>依預測值</translation>
</message>
<message>
<source>By row order</source>
<translation>依資料順序</translation>
</message>
<message>
<source>Line of the file</source>
<translation>列號</translation>
</message>
<message>
<source>Label ÷ prediction</source>
<translation>標籤 ÷ 預測值</translation>
</message>
<message>
<source>Label − prediction</source>
<translation>標籤 − 預測值</translation>
</message>
<message>
<source>The fitted function over the data</source>
<translation>疊加在資料上的擬合函數</translation>
</message>
<message>
<source>95% confidence</source>
<translation>95% 信賴帶</translation>
</message>
<message>
<source>Predictions against labels</source>
<translation>預測值與標籤的比較</translation>
</message>
<message>
<source>At the marked values: {answer}</source>
<translation>標記處的預測：{answer}</translation>
</message>
<message>
<source>Nine labels in ten lie within the range in brackets.</source>
<translation>十個標籤中有九個落在括號內的範圍中。</translation>
</message>
<message>
<source>{value} ({low} to {high})</source>
<translation>{value}（{low} 至 {high}）</translation>
</message>
<message>
<source>Each input is within its range, but no training row combines them like this. The prediction there is a guess, and its interval does not hold.</source>
<translation>每個輸入都在各自的範圍內，但沒有任何訓練資料是這樣的組合。這裡的預測只是猜測，其區間也不可靠。</translation>
</message>
<message>
<source>No training row is like the marked values</source>
<translation>沒有與標記值相似的訓練資料</translation>
</message>
<message>
<source>Hatched: unlike any training row</source>
<translation>斜線區域：與所有訓練資料都不相似</translation>
</message>
<message>
<source>Sample of {count:,} held-out rows</source>
<translation>抽樣 {count:,} 筆驗證資料</translation>
</message>
<message>
<source>Sample of {count:,} training rows</source>
<translation>抽樣 {count:,} 筆訓練資料</translation>
</message>
<message>
<source>Output of neuron {neuron} in layer {layer}</source>
<translation>第 {layer} 層第 {neuron} 個神經元的輸出</translation>
</message>
<message>
<source>Actual and predicted values against time</source>
<translation>實際值和預測值隨時間的變化</translation>
</message>
<message>
<source>Predicted</source>
<translation>預測值</translation>
</message>
<message>
<source>One row in {count}</source>
<translation>每 {count} 列取一列</translation>
</message>
<message>
<source>Drag or scroll to see more</source>
<translation>拖曳或捲動以查看更多</translation>
</message>
<message>
<source>The prediction as one input runs over its training range while the others stay at their marks. Drag a mark, or use the arrow keys.</source>
<translation>一個輸入在訓練範圍內變化、其餘輸入停在標記處時的預測值。可拖曳標記，或使用方向鍵。</translation>
</message>
<message>
<source>Slices</source>
<translation>切片</translation>
</message>
<message>
<source>A logarithmic axis shows small losses as well as large</source>
<translation>對數座標軸能同時看清大小不同的損失</translation>
</message>
<message>
<source>Log</source>
<translation>對數</translation>
</message>
<message>
<source>{loss} (scaled) by update</source>
<translation>{loss}曲線（標準化）</translation>
</message>
<message>
<source>{loss} by update</source>
<translation>{loss}曲線</translation>
</message>
<message>
<source>Auto fit's best so far</source>
<translation>自動擬合的目前最佳</translation>
</message>
<message>
<source>Each batch</source>
<translation>各批次</translation>
</message>
<message>
<source>Update {update:,}</source>
<translation>第 {update:,} 次更新</translation>
</message>
<message>
<source>Training: {loss}</source>
<translation>訓練集：{loss}</translation>
</message>
<message>
<source>Cross-validated: {loss}</source>
<translation>交叉驗證：{loss}</translation>
</message>
<message>
<source>Held out: {loss}</source>
<translation>驗證集：{loss}</translation>
</message>
<message>
<source>Batch: {loss}</source>
<translation>批次：{loss}</translation>
</message>
<message>
<source>Drag to go back in time</source>
<translation>拖曳可回到先前的時間點</translation>
</message>
<message>
<source>The loss at each update</source>
<translation>每次更新的損失</translation>
</message>
<message>
<source>Input shown</source>
<translation>顯示的輸入</translation>
</message>
<message>
<source>The input that varies. The others stay at their typical values.</source>
<translation>變化的那個輸入。其餘輸入取典型值。</translation>
</message>
<message>
<source>Output shown</source>
<translation>顯示的輸出</translation>
</message>
<message>
<source>Which target or class to take apart</source>
<translation>要拆解哪個目標或類別</translation>
</message>
<message>
<source>Pieces takes a network apart, neuron by neuron. A formula has no neurons.</source>
<translation>「分量」把網路依神經元逐一拆開，而公式沒有神經元。</translation>
</message>
<message>
<source>The target is on a log scale, so the pieces multiply and do not add up.</source>
<translation>目標使用對數刻度，各分量是相乘而不是相加。</translation>
</message>
<message>
<source>Use a plain scale</source>
<translation>改用線性刻度</translation>
</message>
<message>
<source>Along {name}</source>
<translation>沿 {name}</translation>
</message>
<message>
<source>Piece</source>
<translation>分量</translation>
</message>
<message>
<source>The piece to change. You can also click its curve.</source>
<translation>要修改的分量。也可以點選它的曲線。</translation>
</message>
<message>
<source>The weight sets the slope. Or drag the diamond.</source>
<translation>權重決定斜率。也可以拖曳菱形控點。</translation>
</message>
<message>
<source>The bias shifts the piece sideways. Or drag the circle.</source>
<translation>偏權值使分量左右平移。也可以拖曳圓形控點。</translation>
</message>
<message>
<source>c sets the height of the piece. Or drag the square.</source>
<translation>c 決定分量的高度。也可以拖曳方形控點。</translation>
</message>
<message>
<source>Added to the pieces, it lifts their sum. Or drag its line.</source>
<translation>加在各分量上，使總和整體升降。也可以拖曳它的線。</translation>
</message>
<message>
<source>Constant</source>
<translation>常數</translation>
</message>
<message>
<source>Without a hidden layer, each input gives a piece.</source>
<translation>沒有隱藏層時，每個輸入對應一個分量。</translation>
</message>
<message>
<source>Piece {number}</source>
<translation>分量 {number}</translation>
</message>
<message>
<source>The pieces of the function, and their sum</source>
<translation>函數的各個分量及其總和</translation>
</message>
<message>
<source>Sum</source>
<translation>總和</translation>
</message>
<message>
<source>Other pieces</source>
<translation>其他分量</translation>
</message>
<message>
<source>The other {count:,}</source>
<translation>其餘 {count:,} 個</translation>
</message>
<message>
<source>Pieces drawn from {level}</source>
<translation>分量以 {level} 為基準繪製</translation>
</message>
<message>
<source>Rows of this class are at the top</source>
<translation>此類別的資料列位於頂部</translation>
</message>
<message>
<source>Score of {name}</source>
<translation>{name} 的分數</translation>
</message>
<message>
<source>Your runs</source>
<translation>你的實驗</translation>
</message>
<message>
<source>Auto fit tried</source>
<translation>自動擬合試過的</translation>
</message>
<message>
<source>Every model that auto fit tried, by its error and its size</source>
<translation>自動擬合試過的所有模型及其誤差和大小</translation>
</message>
<message>
<source>Train many variations of the present run at once, and compare them (Ctrl+J)</source>
<translation>同時訓練目前實驗的多種變化，並加以比較（Ctrl+J）</translation>
</message>
<message>
<source>Large view</source>
<translation>放大檢視</translation>
</message>
<message>
<source>Give Runs the upper view's room too, or give it back (F3)</source>
<translation>讓「實驗」同時佔用上方檢視的空間，或恢復原狀（F3）</translation>
</message>
<message>
<source>The sweep's progress</source>
<translation>掃描進度</translation>
</message>
<message>
<source>Every value trains at once. Their losses and scores will appear here.</source>
<translation>所有值同時訓練。它們的損失和分數會顯示在這裡。</translation>
</message>
<message>
<source>Restore</source>
<translation>還原</translation>
</message>
<message>
<source>Go back to the selected run's settings and weights (Enter, or a double click)</source>
<translation>回到所選實驗的設定和權重（Enter 或按兩下）</translation>
</message>
<message>
<source>Remove the selected runs (Delete)</source>
<translation>刪除所選實驗（Delete）</translation>
</message>
<message>
<source>Copy the table</source>
<translation>複製表格</translation>
</message>
<message>
<source>Copy the table, for a spreadsheet</source>
<translation>複製表格，可貼上到試算表中</translation>
</message>
<message>
<source>It applies to the selected run, or else to the present model.</source>
<translation>套用到所選的實驗；未選取時套用到目前的模型。</translation>
</message>
<message>
<source>Take this model</source>
<translation>採用此模型</translation>
</message>
<message>
<source>Make the selected model the present one (Enter, or a click on its point)</source>
<translation>把所選模型設為目前模型（按 Enter，或按一下對應的點）</translation>
</message>
<message>
<source>Each model that auto fit tries will appear here.</source>
<translation>自動擬合嘗試的每個模型都會顯示在這裡。</translation>
</message>
<message>
<source>A run joins this table when it finishes, or when you reset and try another.</source>
<translation>訓練結束，或重設後另作嘗試時，這次實驗就會列入此表。</translation>
</message>
<message>
<source>Take run {number}</source>
<translation>採用實驗 {number}</translation>
</message>
<message>
<source>Make it the present model, to see and train further</source>
<translation>設為目前模型，以便查看和繼續訓練</translation>
</message>
<message>
<source>Copied {count:run|runs}.</source>
<translation>已複製 {count:,} 次實驗。</translation>
</message>
<message>
<source>The losses of the runs</source>
<translation>各次實驗的損失</translation>
</message>
<message>
<source>Select runs to see only their curves. Runs are drawn together only if they share their loss and their split.</source>
<translation>選取實驗可只看它們的曲線。損失和切分都相同的實驗才會畫在一起。</translation>
</message>
<message>
<source>Run</source>
<translation>實驗</translation>
</message>
<message>
<source>Runs are ranked only against those that were scored on the same rows</source>
<translation>只有在相同資料上評估的實驗才會一起排名</translation>
</message>
<message>
<source>Split</source>
<translation>切分</translation>
</message>
<message>
<source>{measure} on the training rows</source>
<translation>訓練集上的 {measure}</translation>
</message>
<message>
<source>{measure} on the held-out rows</source>
<translation>驗證集上的 {measure}</translation>
</message>
<message>
<source>{measure}, held out</source>
<translation>驗證集 {measure}</translation>
</message>
<message>
<source>{measure} one step ahead, on rows later than those learnt from</source>
<translation>在晚於訓練資料的資料上，往後預報一步的 {measure}</translation>
</message>
<message>
<source>{measure} in cross-validation</source>
<translation>交叉驗證的 {measure}</translation>
</message>
<message>
<source>Measure</source>
<translation>指標</translation>
</message>
<message>
<source>It keeps its last good weights, from update {n:,}</source>
<translation>保留最後一組正常的權重，來自第 {n:,} 次更新</translation>
</message>
<message>
<source>Diverged</source>
<translation>已發散</translation>
</message>
<message>
<source>Scored on {count:row|rows}</source>
<translation>以 {count:,} 筆資料評分</translation>
</message>
<message>
<source>The best on these rows, or too close to it to tell apart</source>
<translation>在這些資料上最佳，或與最佳者難分高下</translation>
</message>
<message>
<source>Scored on {count:held-out row|held-out rows} of {names}</source>
<translation>在 {names} 的 {count:,} 列驗證資料上評估</translation>
</message>
<message>
<source>No rows of {names} were held out</source>
<translation>{names} 沒有留出驗證集</translation>
</message>
<message>
<source>Depth</source>
<translation>深度</translation>
</message>
<message>
<source>Layers</source>
<translation>各層</translation>
</message>
<message>
<source>The setting that differs from run to run</source>
<translation>各次實驗之間不同的設定</translation>
</message>
<message>
<source>Vary</source>
<translation>改變</translation>
</message>
<message>
<source>A second setting: every combination of the two is trained</source>
<translation>第二個設定：兩者的每種組合都會訓練</translation>
</message>
<message>
<source>and</source>
<translation>以及</translation>
</message>
<message>
<source>Second setting</source>
<translation>第二個設定</translation>
</message>
<message>
<source>Second values</source>
<translation>第二組值</translation>
</message>
<message>
<source>Values</source>
<translation>分布</translation>
</message>
<message>
<source>Score each run in five folds of all the rows. That takes longer, and is surer than one set of held-out rows</source>
<translation>把所有資料分成五折，為每次實驗評分。比較花時間，但比單一驗證集更可靠</translation>
</message>
<message>
<source>Start</source>
<translation>開始</translation>
</message>
<message>
<source>nothing else</source>
<translation>無</translation>
</message>
<message>
<source>The values to try, with commas between. Enter starts the sweep</source>
<translation>要嘗試的值，以逗號分隔。按 Enter 開始掃描</translation>
</message>
<message>
<source>Choose from {choices}.</source>
<translation>可選：{choices}。</translation>
</message>
<message>
<source>Start {count:run|runs}</source>
<translation>開始 {count:,} 次實驗</translation>
</message>
<message>
<source>End the sweep, and keep its runs as they stand</source>
<translation>結束掃描，各次實驗保留目前的狀態</translation>
</message>
<message>
<source>Train them all at once, each from its seed. The rest is as in the present run</source>
<translation>同時訓練全部實驗，各自從自己的亂數種子開始。其餘設定與目前實驗相同</translation>
</message>
<message>
<source>The score against the setting</source>
<translation>分數隨設定的變化</translation>
</message>
<message>
<source>{measure}, {rows}</source>
<translation>{measure}（{rows}）</translation>
</message>
<message>
<source>Run {number}</source>
<translation>實驗 {number}</translation>
</message>
<message>
<source>Bars are one standard error</source>
<translation>誤差線為一個標準誤</translation>
</message>
<message>
<source>What auto fit tried</source>
<translation>自動擬合試過的模型</translation>
</message>
<message>
<source>Error against size</source>
<translation>誤差與大小</translation>
</message>
<message>
<source>Click to take this model</source>
<translation>按一下以採用此模型</translation>
</message>
<message>
<source>Enter, or a double click, takes the selected model</source>
<translation>按 Enter 或按兩下即可採用所選模型</translation>
</message>
<message>
<source>The number of parameters</source>
<translation>參數個數</translation>
</message>
<message>
<source>Best so far</source>
<translation>目前最佳</translation>
</message>
<message>
<source>Chosen</source>
<translation>已選用</translation>
</message>
<message>
<source>{measure} by parameters</source>
<translation>{measure} 隨參數個數的變化</translation>
</message>
<message>
<source>The best of many is partly lucky. The Scores card allows for that in this one.</source>
<translation>眾多模型中的最佳者有運氣成分。指標卡中此模型的分數已考慮這一點。</translation>
</message>
<message>
<source>From the batch's errors to the new parameters</source>
<translation>從批次的誤差到新的參數</translation>
</message>
<message>
<source>Backpropagation</source>
<translation>反向傳播</translation>
</message>
<message>
<source>How one row's error becomes a gradient for each weight</source>
<translation>一筆資料的誤差如何變成每個權重的梯度</translation>
</message>
<message>
<source>How large the gradient and the activations are in each layer</source>
<translation>每一層的梯度和激勵值有多大</translation>
</message>
<message>
<source>Auto fit is trying many models at once, so there is no single next step.</source>
<translation>自動擬合正在同時嘗試多個模型，因此沒有單一的下一步。</translation>
</message>
<message>
<source>Stop auto fit</source>
<translation>停止自動擬合</translation>
</message>
<message>
<source>Row of the batch</source>
<translation>批次中的第幾筆</translation>
</message>
<message>
<source>Which row of the next batch to follow. Up and Down go through them.</source>
<translation>要追蹤下一批次中的哪一筆資料。用向上鍵、向下鍵逐筆切換。</translation>
</message>
<message>
<source>Previous stage (comma)</source>
<translation>上一階段（逗號鍵）</translation>
</message>
<message>
<source>Next stage (full stop)</source>
<translation>下一階段（句點鍵）</translation>
</message>
<message>
<source>Play the stages, or pause (P)</source>
<translation>播放各階段，或暫停（P）</translation>
</message>
<message>
<source>Line {line} of the data goes in.</source>
<translation>輸入資料的第 {line} 列。</translation>
</message>
<message>
<source>Scaling is on: these are standardised numbers, as the network sees them.</source>
<translation>已開啟標準化：這些是網路所見的標準化數值。</translation>
</message>
<message>
<source>Forwards: each neuron of layer {n} sums its inputs, and bends the sum.</source>
<translation>前向：第 {n} 層的每個神經元算出輸入的加權總和，再經過激勵函數。</translation>
</message>
<message>
<source>Forwards: the output layer sums what it is given.</source>
<translation>前向：輸出層算出所收到的值的加權總和。</translation>
</message>
<message>
<source>prediction</source>
<translation>預測值</translation>
</message>
<message>
<source>The loss ℓ says how far this row's prediction is from its label.</source>
<translation>損失 ℓ 表示這筆資料的預測值離標籤有多遠。</translation>
</message>
<message>
<source>Prediction − label</source>
<translation>預測值 − 標籤</translation>
</message>
<message>
<source>Your loss is worked out in the data's units.</source>
<translation>自訂損失依資料的原始單位計算。</translation>
</message>
<message>
<source>Backwards: δ is how fast the loss rises with a neuron's z.</source>
<translation>反向：δ 是損失隨神經元的 z 上升的快慢。</translation>
</message>
<message>
<source>Backwards: each neuron of layer {n} gathers δ from the layer after it.</source>
<translation>反向：第 {n} 層的每個神經元彙整後一層的 δ。</translation>
</message>
<message>
<source>The slope of your formula is measured by nudging the prediction.</source>
<translation>自訂公式的斜率，是把預測值稍微改變一點量出來的。</translation>
</message>
<message>
<source>The chain rule gives this row's slope, and g is its mean over the batch.</source>
<translation>連鎖律算出這筆資料的斜率，g 是它在整個批次上的平均值。</translation>
</message>
<message>
<source>mean</source>
<translation>平均值</translation>
</message>
<message>
<source>mask</source>
<translation>遮罩</translation>
</message>
<message>
<source>row weight</source>
<translation>列權重</translation>
</message>
<message>
<source>[{count:,} more: {sum}]</source>
<translation>[其餘 {count:,} 項：{sum}]</translation>
</message>
<message>
<source>Next batch: {size:row|rows}</source>
<translation>下一批次：{size:,} 筆</translation>
</message>
<message>
<source>Next batch: a sample of {limit:,} of {size:,} rows</source>
<translation>下一批次：從 {size:,} 筆中抽樣 {limit:,} 筆</translation>
</message>
<message>
<source>Symmetry: the neurons of layer {number} all have the same weights, so they compute the same and do the work of one. A random initialisation sets them apart.</source>
<translation>對稱：第 {number} 層各神經元的權重完全相同，計算結果也相同，只相當於一個神經元。隨機初始化能讓它們各不相同。</translation>
</message>
<message>
<source>No gradient at all reaches layer 1, so this batch cannot change it.</source>
<translation>沒有任何梯度傳到第 1 層，這個批次無法改變它。</translation>
</message>
<message>
<source>Vanishing gradient: layer 1 gets {share} of the output layer's. Each layer on the way back multiplies it by w·f′(z). Try ReLU with He's initialisation.</source>
<translation>梯度消失：第 1 層的梯度只有輸出層的 {share}。每往回傳一層，梯度就乘一次 w·f′(z)。試試 ReLU 搭配 He 初始化。</translation>
</message>
<message>
<source>Each bar is a root mean square, on a log scale.</source>
<translation>每個長條都是均方根，採用對數刻度。</translation>
</message>
<message>
<source>Layer 1 gets {share} times the output layer's gradient. Each bar is a root mean square, on a log scale.</source>
<translation>第 1 層的梯度是輸出層的 {share} 倍。每個長條都是均方根，採用對數刻度。</translation>
</message>
<message>
<source>Gradient: the size of g over the layer's weights, without L1 and L2.
Activations: the size of what its neurons put out. The dark part is how much that differs from row to row, which is all that the next layer can learn from.</source>
<translation>梯度：該層各權重的 g 的大小，不含 L1 和 L2。
激勵值：該層神經元輸出的大小。深色部分是它在各筆資料之間的差異，下一層只能從這部分中學習。</translation>
</message>
<message>
<source>Gradient and activations by layer</source>
<translation>各層的梯度和激勵值</translation>
</message>
<message>
<source>Activations ± between rows</source>
<translation>激勵值 ± 資料間差異</translation>
</message>
<message>
<source>Gradient</source>
<translation>梯度</translation>
</message>
<message>
<source>A formula has no layers to pass an error back through. It is differentiated as it is written, and Update shows the g of each parameter.</source>
<translation>公式沒有可供誤差反向傳播的層。它依所寫的形式直接微分，每個參數的 g 見「更新」。</translation>
</message>
<message>
<source>Use a network</source>
<translation>改用網路</translation>
</message>
<message>
<source>How much the row counts. Its loss is multiplied by this.</source>
<translation>這筆資料所佔的比重。它的損失要乘以這個數。</translation>
</message>
<message>
<source>Weight</source>
<translation>權重</translation>
</message>
<message>
<source>The batch's loss is the mean of these</source>
<translation>批次的損失是這些值的平均值</translation>
</message>
<message>
<source>The gradient: how fast the batch's loss rises as this parameter grows</source>
<translation>梯度：此參數增大時，批次損失上升得多快</translation>
</message>
<message>
<source>The parameters now. Click one to type another value.</source>
<translation>目前的參數。點選即可輸入新值。</translation>
</message>
<message>
<source>What the optimiser makes of the gradient</source>
<translation>最佳化器由梯度得出的更新量</translation>
</message>
<message>
<source>step</source>
<translation>更新量</translation>
</message>
<message>
<source>new θ</source>
<translation>新 θ</translation>
</message>
<message>
<source>θ − step. Press Right to make this update.</source>
<translation>θ − 更新量。按向右鍵執行這次更新。</translation>
</message>
<message>
<source>The right answer, from the data</source>
<translation>來自資料的正確答案</translation>
</message>
<message>
<source>What the function answers</source>
<translation>函數給出的答案</translation>
</message>
<message>
<source>The class that is predicted</source>
<translation>預測的類別</translation>
</message>
<message>
<source>The probability that the function gives the label</source>
<translation>函數給標籤的機率</translation>
</message>
<message>
<source>p(label)</source>
<translation>p(標籤)</translation>
</message>
<message>
<source>z is a neuron's sum, a its output, and δ the slope of this row's loss along z.
Click an edge or a neuron to work it out, or choose it with Tab and the arrows.</source>
<translation>z 是神經元的加權總和，a 是它的輸出，δ 是這筆資料的損失對 z 的斜率。
點選連線或神經元可查看其計算，也可用 Tab 鍵和方向鍵選擇。</translation>
</message>
<message>
<source>Diagram of backpropagation</source>
<translation>反向傳播圖</translation>
</message>
<message>
<source>The rows of the next batch</source>
<translation>下一批次的各列</translation>
</message>
<message>
<source>The parameters and their next step</source>
<translation>各參數及其下一步</translation>
</message>
<message>
<source>Keep the function, switch scaling off, and use plain gradient descent on 4 rows</source>
<translation>函數保持不變，關閉標準化，每個批次 4 筆資料，使用一般的梯度下降</translation>
</message>
<message>
<source>Update {number:,}: new θ = θ − step</source>
<translation>第 {number:,} 次更新：新 θ = θ − 更新量</translation>
</message>
<message>
<source>mean of {formula}</source>
<translation>{formula} 的平均值</translation>
</message>
<message>
<source>Loss {value} = {formula}</source>
<translation>損失 {value} = {formula}</translation>
</message>
<message>
<source>The function with its present numbers, rounded, in the data's units</source>
<translation>代入目前數值的函數，已四捨五入，採用資料的原始單位</translation>
</message>
<message>
<source>Next batch: the first {listed} of {size:,} rows</source>
<translation>下一批次：{size:,} 筆中的前 {listed} 筆</translation>
</message>
<message>
<source>This step overshoots so far that training will stop.</source>
<translation>這一步衝得太遠，訓練將會停止。</translation>
</message>
<message>
<source>Training ends with this step, and then returns to its best weights.</source>
<translation>訓練在這一步結束，隨後回到最佳權重。</translation>
</message>
<message>
<source>Scaling is on: the tables show standardised numbers, as the network sees them.</source>
<translation>標準化已開啟：表中是網路看到的標準化數值。</translation>
</message>
<message>
<source>With {name}, the step is not simply α·g.</source>
<translation>使用 {name} 時，更新量不只是 α·g。</translation>
</message>
<message>
<source>Each parameter has a rate to suit its size, so the step is not α·g.</source>
<translation>每個參數的學習率都依其大小調整，因此更新量不是 α·g。</translation>
</message>
<message>
<source>A column on a log scale is shown on that scale.</source>
<translation>使用對數刻度的欄位依該刻度顯示。</translation>
</message>
<message>
<source>For a weight, g includes {terms}.</source>
<translation>對於權重，g 包含 {terms}。</translation>
</message>
<message>
<source>Each row is predicted without the neurons that it drops.</source>
<translation>每筆資料在預測時都不使用它所丟棄的神經元。</translation>
</message>
<message>
<source>Auto fit is trying many models. The surface returns once it has chosen one.</source>
<translation>自動擬合正在嘗試多個模型。選定之後會重新顯示曲面。</translation>
</message>
<message>
<source>Stop and keep the best</source>
<translation>停止並保留最佳</translation>
</message>
<message>
<source>A surface takes two parameters. Add one to the formula, or free one.</source>
<translation>曲面需要兩個參數。請在公式中新增一個，或取消固定一個。</translation>
</message>
<message>
<source>See the loss</source>
<translation>查看損失</translation>
</message>
<message>
<source>Here: {reading}</source>
<translation>此處：{reading}</translation>
</message>
<message>
<source>Downhill, as scaled</source>
<translation>下坡方向（標準化）</translation>
</message>
<message>
<source>Downhill, −g</source>
<translation>下坡方向 −g</translation>
</message>
<message>
<source>Batch's minimum</source>
<translation>批次的最小值</translation>
</message>
<message>
<source>Minimum</source>
<translation>最小值</translation>
</message>
<message>
<source>Lowest in sight</source>
<translation>視野內的最低點</translation>
</message>
<message>
<source>Lowest in this slice</source>
<translation>此切片的最低點</translation>
</message>
<message>
<source>Path</source>
<translation>路徑</translation>
</message>
<message>
<source>The race after {count:update|updates}, with each loss below</source>
<translation>競速 {count:,} 次更新後，各自的損失見下方</translation>
</message>
<message>
<source>The race after {count:update|updates}, as shadows on a slice</source>
<translation>競速 {count:,} 次更新後，在切片上的投影</translation>
</message>
<message>
<source>scaled loss {loss}</source>
<translation>標準化損失 {loss}</translation>
</message>
<message>
<source>loss {loss}</source>
<translation>損失 {loss}</translation>
</message>
<message>
<source>w = {w}, b = {b}, loss {loss}</source>
<translation>w = {w}，b = {b}，損失 {loss}</translation>
</message>
<message>
<source>The line is straight only in its log-scaled or computed columns.</source>
<translation>這條線只對取對數或計算得到的欄位而言是直線。</translation>
</message>
<message>
<source>Sample of {count:row|rows}.</source>
<translation>抽樣 {count:,} 列。</translation>
</message>
<message>
<source>The penalty on the weights is left out.</source>
<translation>未計入對權重的懲罰。</translation>
</message>
<message>
<source>The whole surface. Click to set both parameters.</source>
<translation>這是完整的曲面。點選可設定兩個參數。</translation>
</message>
<message>
<source>Drag to turn. Click to set w and b.</source>
<translation>拖曳可旋轉，點選可設定 w 和 b。</translation>
</message>
<message>
<source>Click or drag to set w and b.</source>
<translation>點選或拖曳可設定 w 和 b。</translation>
</message>
<message>
<source>A slice, with {count:other parameter|other parameters} held still.</source>
<translation>切片：其餘 {count:,} 個參數保持不變。</translation>
</message>
<message>
<source>A slice of {count:,} parameters, along the gradient.</source>
<translation>{count:,} 個參數沿梯度方向的切片。</translation>
</message>
<message>
<source>A slice of {count:,} parameters, with {share:.0%} of the path.</source>
<translation>{count:,} 個參數的切片，涵蓋路徑的 {share:.0%}。</translation>
</message>
<message>
<source>The arrow points the way that plain gradient descent would step on this surface.</source>
<translation>箭頭指向一般的梯度下降在此曲面上前進的方向。</translation>
</message>
<message>
<source>Training moves the scaled w and b, so in the data's units the arrow need not cross the contours squarely. Press 1:1 to see the surface that training descends.</source>
<translation>訓練調整的是標準化後的 w 和 b，所以在原始單位下，箭頭不一定垂直於等高線。按下 1:1 可查看訓練實際下降的曲面。</translation>
</message>
<message>
<source>Training moves each parameter in a unit that suits its size, so the arrow need not cross the contours squarely. With 1:1 it does.</source>
<translation>訓練時每個參數依適合其大小的單位移動，所以箭頭不一定與等高線垂直。按下 1:1 後兩者就會垂直。</translation>
</message>
<message>
<source>The slice goes through the present parameters. The path is its shadow on the slice, so the loss along the way was not the one drawn beneath it.</source>
<translation>切片經過目前參數。路徑只是它在切片上的投影，沿途的實際損失並非其下方畫出的值。</translation>
</message>
<message>
<source>The wheel or + and − zoom, and a drag with Shift pans. Once Tab has reached the surface, the arrow keys move the point, or turn the 3D view.</source>
<translation>用滾輪或 + 和 − 縮放，按住 Shift 拖曳可平移。用 Tab 鍵選取曲面後，方向鍵可移動目前點，或旋轉 3D 檢視。</translation>
</message>
<message>
<source>The loss as contours</source>
<translation>損失的等高線圖</translation>
</message>
<message>
<source>Plane</source>
<translation>平面</translation>
</message>
<message>
<source>What the two axes stand for</source>
<translation>兩條座標軸的含義</translation>
</message>
<message>
<source>Parameter across</source>
<translation>橫軸參數</translation>
</message>
<message>
<source>Parameter upwards</source>
<translation>縱軸參數</translation>
</message>
<message>
<source>Each batch has a surface of its own. An update goes down that one, which is why the path wanders on the surface of all the rows.</source>
<translation>每個批次都有自己的曲面。每次更新都沿著該批次的曲面下降，所以路徑在全部資料的曲面上會左右搖擺。</translation>
</message>
<message>
<source>This batch</source>
<translation>目前批次</translation>
</message>
<message>
<source>3D</source>
<translation>3D</translation>
</message>
<message>
<source>Show the loss as height. Drag the surface to turn it.</source>
<translation>用高度表示損失。拖曳曲面可旋轉。</translation>
</message>
<message>
<source>Race</source>
<translation>競速</translation>
</message>
<message>
<source>Equal scales</source>
<translation>等比例</translation>
</message>
<message>
<source>Equal scales: a step of training is as long in every direction, so the gradient stands square to the contours.</source>
<translation>等比例：訓練的一步在各個方向上畫得一樣長，因此梯度與等高線垂直。</translation>
</message>
<message>
<source>Switch to a line</source>
<translation>改用直線</translation>
</message>
<message>
<source>Remove the hidden layers. That leaves y = b + wx, whose whole surface can be seen.</source>
<translation>刪除所有隱藏層，只剩 y = b + wx，就能看到完整的曲面。</translation>
</message>
<message>
<source>Show the whole path</source>
<translation>顯示完整路徑</translation>
</message>
<message>
<source>across the path</source>
<translation>垂直於路徑</translation>
</message>
<message>
<source>along the path</source>
<translation>沿路徑</translation>
</message>
<message>
<source>{name}, scaled</source>
<translation>{name}（標準化）</translation>
</message>
<message>
<source>w and b</source>
<translation>w 和 b</translation>
</message>
<message>
<source>w and b, scaled</source>
<translation>w 和 b（標準化）</translation>
</message>
<message>
<source>Plane of the path</source>
<translation>路徑所在平面</translation>
</message>
<message>
<source>Two parameters</source>
<translation>兩個參數</translation>
</message>
<message>
<source>Set every optimiser off from here, each at its usual rate. Your own run stays as it is. Press Reset first, for a poor start.</source>
<translation>讓每種最佳化器以各自常用的學習率從這裡出發。你自己的實驗保持不變。先按「重設」可得到一個較差的起點。</translation>
</message>
<message>
<source>Set every optimiser off from here, at your rate and batch size. Your own run stays as it is. Without L2, AdamW takes the same path as Adam.</source>
<translation>讓所有最佳化器依目前的學習率和批次大小從這裡出發。你自己的訓練不受影響。沒有 L2 時，AdamW 與 Adam 的路徑相同。</translation>
</message>
<message>
<source>List the parameters</source>
<translation>列出參數</translation>
</message>
<message>
<source>Type the name of another, such as w1[3,2] or b1[3], or press Up or Down.</source>
<translation>輸入其他參數的名稱，如 w1[3,2] 或 b1[3]，或按上下方向鍵。</translation>
</message>
<message>
<source>Type the name of another, or press Up or Down.</source>
<translation>輸入另一個參數的名稱，或按上下方向鍵。</translation>
</message>
<message>
<source>Layer {number}</source>
<translation>第 {number} 層</translation>
</message>
<message>
<source>Type a name for the other {count:,}</source>
<translation>其餘 {count:,} 個請輸入名稱</translation>
</message>
<message>
<source>The loss as a 3D surface</source>
<translation>損失的 3D 曲面圖</translation>
</message>
<message>
<source>loss</source>
<translation>損失</translation>
</message>
<message>
<source>{optimiser} diverged</source>
<translation>{optimiser} 已發散</translation>
</message>
<message>
<source>Choose what to predict, and from what</source>
<translation>選擇預測什麼，以及用什麼來預測</translation>
</message>
<message>
<source>See the cells, and leave rows out</source>
<translation>查看儲存格，排除某些列</translation>
</message>
<message>
<source>Predict the selected columns. Several numbers can be predicted together.</source>
<translation>預測所選的欄位。多個數值欄位可以一起預測。</translation>
</message>
<message>
<source>Add the selected columns to the inputs</source>
<translation>把所選的欄位加入輸入</translation>
</message>
<message>
<source>Unused</source>
<translation>不使用</translation>
</message>
<message>
<source>Keep the selected columns from the model</source>
<translation>不把所選的欄位交給模型</translation>
</message>
<message>
<source>Category</source>
<translation>類別</translation>
</message>
<message>
<source>Read these numbers as labels without an order, such as the number of a machine</source>
<translation>把這些數字當作沒有大小順序的類別，例如機器編號</translation>
</message>
<message>
<source>Learn these columns on a log-like scale, which suits values that span decades. Results stay in the data's units.</source>
<translation>以類對數刻度學習這些欄位，適合跨越多個數量級的值。結果仍使用資料本身的單位。</translation>
</message>
<message>
<source>Only these inputs</source>
<translation>僅用這些輸入</translation>
</message>
<message>
<source>Predict from the selected columns and no others</source>
<translation>只用所選的欄位來預測</translation>
</message>
<message>
<source>Each row's error bar: the smaller it is, the more the row counts (1/σ²)</source>
<translation>每列的誤差線：越小，該列的權重越大（1/σ²）</translation>
</message>
<message>
<source>How much each row counts, in training and in the scores</source>
<translation>每筆資料在訓練和評分中所佔的比重</translation>
</message>
<message>
<source>Standard deviation</source>
<translation>標準差</translation>
</message>
<message>
<source>Error bars, weights, or the only inputs</source>
<translation>誤差線、權重，或僅有的輸入</translation>
</message>
<message>
<source>Other role</source>
<translation>其他用途</translation>
</message>
<message>
<source>{inputs:input|inputs}, {targets:target|targets}</source>
<translation>{inputs:,} 個輸入，{targets:,} 個目標</translation>
</message>
<message>
<source>Select columns</source>
<translation>請選取欄位</translation>
</message>
<message>
<source>{count:,} selected</source>
<translation>已選 {count:,} 項</translation>
</message>
<message>
<source>Shift selects a range, and Ctrl adds one. A heading, or its number key, sorts.</source>
<translation>Shift 選擇一段範圍，Ctrl 逐一加選。點選欄標題或按對應的數字鍵可排序。</translation>
</message>
<message>
<source>How much the column alone says about the target on the training rows, from 0 to 1. For a straight line it is the correlation. Click to put the strongest first.</source>
<translation>在訓練集上，單憑此欄位能解釋目標到什麼程度，介於 0 到 1。對直線關係而言就是相關係數。點選可由強到弱排序。</translation>
</message>
<message>
<source>Whether the column is predicted, predicted from, or neither</source>
<translation>此欄位是目標、輸入，還是不使用</translation>
</message>
<message>
<source>Cells without a value</source>
<translation>沒有值的儲存格</translation>
</message>
<message>
<source>Missing</source>
<translation>遺漏值</translation>
</message>
<message>
<source>How the values are spread</source>
<translation>數值的分布情形</translation>
</message>
<message>
<source>Relation</source>
<translation>關聯度</translation>
</message>
<message>
<source>{name}: {reason}</source>
<translation>{name}：{reason}</translation>
</message>
<message>
<source>{count:different value|different values}</source>
<translation>{count:,} 種不同的值</translation>
</message>
<message>
<source>From {low} to {high}</source>
<translation>從 {low} 到 {high}</translation>
</message>
<message>
<source>Compute a new column from the others, such as a square or a logarithm</source>
<translation>由其他欄位計算出新欄位，如平方或對數</translation>
</message>
<message>
<source>Add a column</source>
<translation>新增欄位</translation>
</message>
<message>
<source>Without a name, its formula names it</source>
<translation>不填名稱時以公式為名</translation>
</message>
<message>
<source>Arithmetic on columns, with functions such as log, exp, sqrt and sin. A name that is not a plain word goes in `backticks`, and row is the row's number.</source>
<translation>對各欄位做算術運算，可用 log、exp、sqrt、sin 等函數。不是單一詞的欄名要放在 `反引號` 中，row 表示列號。</translation>
</message>
<message>
<source>Add the column to the table (Enter)</source>
<translation>把該欄位加入表格（Enter）</translation>
</message>
<message>
<source>Row number</source>
<translation>列號</translation>
</message>
<message>
<source>Or add an input:</source>
<translation>或直接新增輸入：</translation>
</message>
<message>
<source>Select {count:column|columns} of numbers first</source>
<translation>請先選擇 {count:,} 個數值欄位</translation>
</message>
<message>
<source>The table already has this column</source>
<translation>表格中已有此欄位</translation>
</message>
<message>
<source>A logarithm needs values above zero. “Log scale” does not.</source>
<translation>對數要求數值大於零，「對數刻度」則不要求。</translation>
</message>
<message>
<source>Add {name} as an input</source>
<translation>新增 {name} 作為輸入</translation>
</message>
<message>
<source>Select other columns to use those</source>
<translation>選擇其他欄位即可改用它們</translation>
</message>
<message>
<source>Show only the rows with one use</source>
<translation>只顯示某一種用途的資料列</translation>
</message>
<message>
<source>Neither train nor score on the selected rows (Delete). The file is not changed.</source>
<translation>所選的資料列既不參與訓練，也不參與評估（Delete）。檔案不會更動。</translation>
</message>
<message>
<source>Bring back</source>
<translation>還原</translation>
</message>
<message>
<source>Use the selected rows again</source>
<translation>重新使用所選的資料列</translation>
</message>
<message>
<source>Not usable</source>
<translation>不可用</translation>
</message>
<message>
<source>Use</source>
<translation>用途</translation>
</message>
<message>
<source>{train:,} training, {held:,} held out, {out:,} left out</source>
<translation>訓練 {train:,} 列，驗證 {held:,} 列，排除 {out:,} 列</translation>
</message>
<message>
<source>Select rows</source>
<translation>請選取資料列</translation>
</message>
<message>
<source>This row lacks a target, or the date or the previous rows that a series needs.</source>
<translation>此列缺少目標值，或缺少時間序列所需的日期或歷史資料。</translation>
</message>
<message>
<source>Show only the names that hold this</source>
<translation>只顯示包含這些文字的名稱</translation>
</message>
<message>
<source>Do it</source>
<translation>執行</translation>
</message>
<message>
<source>“{text}” is not a number.</source>
<translation>「{text}」不是數字。</translation>
</message>
<message>
<source>Esc brings back “{text}”, which is still in use.</source>
<translation>按 Esc 可還原仍在使用的「{text}」。</translation>
</message>
<message>
<source>Number</source>
<translation>數值</translation>
</message>
<message>
<source>Date</source>
<translation>日期</translation>
</message>
<message>
<source>Text</source>
<translation>文字</translation>
</message>
<message>
<source>Empty</source>
<translation>空白</translation>
</message>
<message>
<source>Up to {n:cell|cells} can be copied at a time.</source>
<translation>一次最多可複製 {n:,} 個儲存格。</translation>
</message>
<message>
<source>This cell is missing.</source>
<translation>此儲存格缺值。</translation>
</message>
<message>
<source>Cells</source>
<translation>儲存格</translation>
</message>
<message>
<source>Line {line}</source>
<translation>第 {line} 列</translation>
</message>
<message>
<source>This project opens at the first step of its lesson.</source>
<translation>此專案從課程的第一步開始。</translation>
</message>
<message>
<source>Back to the saved work</source>
<translation>回到儲存時的工作</translation>
</message>
<message>
<source>The project's one file holds the lesson and its data, to hand out.</source>
<translation>一個專案檔就包含課程及其資料，可以直接發給學生。</translation>
</message>
<message>
<source>There is not enough memory for this.</source>
<translation>記憶體不足，無法完成此操作。</translation>
</message>
<message>
<source>Go on at {rate}</source>
<translation>以 {rate} 繼續</translation>
</message>
<message>
<source>What was tried</source>
<translation>查看試過的模型</translation>
</message>
<message>
<source>Regression and classification</source>
<translation>迴歸與分類</translation>
</message>
<message>
<source>Machine learning is the search for a function. Each dot is an example: an input x, and the right answer y, called its label. When the answer is a number, the task is regression. Watch the curve find the dots.</source>
<translation>機器學習就是尋找一個函數。每個點是一筆範例：一個輸入 x，和它的正確答案 y，稱為標籤。答案是數值時，這個任務就叫做迴歸。看看曲線如何一步步貼近這些點。</translation>
</message>
<message>
<source>Find the curve</source>
<translation>尋找曲線</translation>
</message>
<message>
<source>When the answer is one of a few classes, the task is classification. Now a point has two inputs and its colour is its label. The function learns to shade the plane, and puts nearly every point in its own colour.</source>
<translation>答案是幾個類別之一時，這個任務就叫做分類。現在每個點有兩個輸入，顏色就是它的標籤。函數學著給平面著色，讓幾乎每個點都落在與自己同色的區域裡。</translation>
</message>
<message>
<source>Find the classes</source>
<translation>尋找類別</translation>
</message>
<message>
<source>Both searches took the same three steps. Write down a function with unknown numbers (the Network card). Define a loss that says how wrong it is (the Loss curve). Then change the unknowns to lower the loss (the Training card).</source>
<translation>兩次尋找都經過同樣的三步：先寫出一個帶有未知數的函數（「網路」卡片）；再定義損失，衡量它錯了多少（「損失」曲線）；最後調整未知數，使損失降低（「訓練」卡片）。</translation>
</message>
<message>
<source>A line and its loss</source>
<translation>直線及其損失</translation>
</message>
<message>
<source>The simplest model is a line, y = b + w·x. Its unknowns are the weight w and the bias b, here the constant. Drag the two handles, or type the numbers, until the line runs through the dots. How low can you get the RMSE?</source>
<translation>最簡單的模型是直線 y = b + w·x。未知數是權重 w 和偏權值 b，b 在這裡就是「常數」。拖曳兩個控點或直接輸入數值，讓直線穿過這些點。你能把 RMSE 降到多低？</translation>
</message>
<message>
<source>To compare lines we need one number. Each row has an error: prediction minus label. Square the errors, so that they cannot cancel, and take their mean: that is the loss. Type another w into the column θ, and see it change.</source>
<translation>要比較不同的直線，需要一個數。每筆資料都有誤差：預測值減去標籤。把誤差平方，使正負不能抵消，再取平均值，這就是損失。在 θ 欄中為 w 輸入另一個值，看看損失如何變化。</translation>
</message>
<message>
<source>Gradient descent does what you did by hand: it nudges w and b, again and again, in the direction that lowers the loss. The dots were scattered about y = 1 + 2x, and it ends close to b = 1 and w = 2.</source>
<translation>梯度下降做的正是你剛才手動做的事：朝著損失降低的方向，一次又一次地微調 w 和 b。這些點散布在 y = 1 + 2x 周圍，而它最終停在 b = 1、w = 2 附近。</translation>
</message>
<message>
<source>Let it search</source>
<translation>讓它自己找</translation>
</message>
<message>
<source>The loss is ours to choose. The mean absolute error takes the size of each error instead of its square, so a stray point pulls less. These dots have no strays, and it finds nearly the same line. You can also type your own under Loss.</source>
<translation>損失由我們自己選擇。平均絕對誤差取誤差的絕對值而不是平方，所以離群值的影響更小。這些點中沒有離群值，找到的直線幾乎一樣。你也可以在「損失」中選「自訂公式」，自己寫一個。</translation>
</message>
<message>
<source>Use absolute errors</source>
<translation>改用絕對誤差</translation>
</message>
<message>
<source>The error surface and the rate</source>
<translation>誤差曲面與學習率</translation>
</message>
<message>
<source>Every pair (w, b) is a line, and every line has a loss. Together they make a landscape: the error surface. Click on it to try a line.</source>
<translation>每一對 (w, b) 都是一條直線，每條直線都有一個損失。它們合起來構成一片地形：誤差曲面。點選曲面，就能試一條直線。</translation>
</message>
<message>
<source>Seen from the side it is a bowl, with the best line at the bottom. The gradient g points uphill, so we step the other way: θ ← θ − α·g, where α is the learning rate.</source>
<translation>從側面看，它是一個碗，碗底就是最好的直線。梯度 g 指向上坡，所以我們朝反方向走：θ ← θ − α·g，其中 α 是學習率。</translation>
</message>
<message>
<source>With α = 0.002 the steps are tiny. Every one of them lowers the loss, but after 40 updates we are not even halfway to the bottom. A rate that is too small wastes time.</source>
<translation>α = 0.002 時，步伐非常小。每一步都在降低損失，但更新（update）40 次之後，到谷底的路還沒走完一半。學習率太小會浪費時間。</translation>
</message>
<message>
<source>Try 0.002</source>
<translation>試試 0.002</translation>
</message>
<message>
<source>With α = 0.1 the same 40 updates reach the bottom. The steps shrink by themselves as the ground levels out, because the gradient shrinks.</source>
<translation>α = 0.1 時，同樣更新 40 次就到了谷底。地勢漸平，梯度變小，步伐也就自然變小了。</translation>
</message>
<message>
<source>Try 0.1</source>
<translation>試試 0.1</translation>
</message>
<message>
<source>With α = 0.4 each step leaps across the valley and lands higher on the other side, so the loss grows. Nothing in the search chooses α for you: it is a hyperparameter. How large can you make it and still arrive?</source>
<translation>α = 0.4 時，每一步都跨過山谷，落在對面更高的地方，損失反而變大。搜尋過程不會替你選擇 α：它是一個超參數。α 最大可以設到多少，還到得了谷底？</translation>
</message>
<message>
<source>Try 0.4</source>
<translation>試試 0.4</translation>
</message>
<message>
<source>Model bias</source>
<translation>模型偏差</translation>
</message>
<message>
<source>These dots go up, down and up again, and our model is still a line. Train it: the loss soon stops falling, and most of the pattern is left unexplained.</source>
<translation>這些點先升、後降、再升，而我們的模型仍是一條直線。訓練一下：損失很快就不再下降，大部分規律都沒有得到解釋。</translation>
</message>
<message>
<source>Train the line</source>
<translation>訓練直線</translation>
</message>
<message>
<source>Did the search give up too early? For a line we can solve for the best w and b exactly, and the error is no lower. No line can bend. A limit that lies in the model itself is called model bias, and more training cannot cure it.</source>
<translation>是搜尋太早放棄了嗎？對於直線，可以精確解出最好的 w 和 b，誤差卻並沒有更低。直線是彎不了的。這種來自模型本身的侷限稱為模型偏差，再多的訓練也無法消除。</translation>
</message>
<message>
<source>Solve exactly</source>
<translation>精確求解</translation>
</message>
<message>
<source>The cure is a more flexible model. With twelve neurons the function can bend, and the RMSE falls to less than a third of the line's. The next lessons show what those neurons do.</source>
<translation>解法是改用更有彈性的模型。有了十二個神經元，函數就能彎曲，RMSE 降到直線的三分之一以下。接下來的幾課會講這些神經元做了什麼。</translation>
</message>
<message>
<source>Hard sigmoids</source>
<translation>Hard Sigmoid</translation>
</message>
<message>
<source>A hard sigmoid is flat, then a slope, then flat again. Our function is a constant plus three of them. The first already makes the first climb. Click the other two and drag their square handles until the sum follows the dots.</source>
<translation>Hard Sigmoid 先是平的，然後是一段斜坡，之後又變平。我們的函數是一個常數加上三個這樣的分量。第一個已經畫出了第一段上坡。點選另外兩個，拖曳它們的方形控點，直到總和貼合這些點。</translation>
</message>
<message>
<source>Give each straight stretch one piece that slopes just there: up by 3, down by 2.5, up by 2. Elsewhere a piece is flat, so it does not disturb the others' slopes. Any curve made of straight stretches can be built in this way.</source>
<translation>給每條線段配一個只在該處傾斜的分量：上升 3，下降 2.5，再上升 2。分量在別處是平的，不會干擾其他分量的斜率。任何由線段連成的曲線都能這樣組出來。</translation>
</message>
<message>
<source>Show the answer</source>
<translation>顯示答案</translation>
</message>
<message>
<source>And a smooth curve? Join enough points on it by straight stretches and you come as close as you like. Here gradient descent places twelve pieces, and their sum follows the waves.</source>
<translation>那平滑的曲線呢？在曲線上取足夠多的點，用線段連起來，想多接近就能多接近。這裡由梯度下降來安排十二個分量，它們的總和貼合了波浪。</translation>
</message>
<message>
<source>Fit a smooth curve</source>
<translation>擬合平滑曲線</translation>
</message>
<message>
<source>Sigmoids</source>
<translation>Sigmoid 函數</translation>
</message>
<message>
<source>Round off a hard sigmoid's corners and you have the sigmoid, c·σ(b + w·x), where σ(z) = 1 / (1 + exp(−z)). Three numbers shape it. Each has a handle on the curve.</source>
<translation>把 Hard Sigmoid 的轉角磨圓，就得到 Sigmoid：c·σ(b + w·x)，其中 σ(z) = 1 / (1 + exp(−z))。它的形狀由三個數決定，每個數在曲線上都有一個控點。</translation>
</message>
<message>
<source>w sets the slope: drag the diamond, or raise w from 1 to 4, and the rise is four times as steep.</source>
<translation>w 決定斜率：拖曳菱形控點，或把 w 從 1 調到 4，斜率就變成原來的四倍。</translation>
</message>
<message>
<source>Set w to 4</source>
<translation>把 w 設為 4</translation>
</message>
<message>
<source>b shifts it sideways. The middle of the rise is where b + w·x = 0, so b = −4 moves it to x = 1, where the dots rise. The round handle does the same.</source>
<translation>b 使它左右平移。上坡的中點在 b + w·x = 0 處，所以 b = −4 會把它移到 x = 1，正是這些點上升的位置。拖曳圓形控點也有同樣的效果。</translation>
</message>
<message>
<source>Set b to −4</source>
<translation>把 b 設為 −4</translation>
</message>
<message>
<source>c sets the height, as does the square handle. With c = 3 the curve runs through the dots. One such piece is a neuron: point at it in the diagram, and its curve lights up.</source>
<translation>c 決定高度，也可以用方形控點調整。c = 3 時，曲線正好穿過這些點。這樣一個分量就是一個神經元：在結構圖中指向它，它的曲線就會亮起。</translation>
</message>
<message>
<source>Set c to 3</source>
<translation>把 c 設為 3</translation>
</message>
<message>
<source>Several neurons side by side are a layer. All their w, b and c, with the constant, form one long vector θ, and gradient descent moves them all at once. Here five sigmoids share out a zigzag: 16 unknowns.</source>
<translation>幾個神經元並排就是一層。它們所有的 w、b、c 連同常數，排成一個長向量 θ，梯度下降會同時調整它們。這裡五個 Sigmoid 分工擬合一條折線，共有 16 個未知數。</translation>
</message>
<message>
<source>Train five</source>
<translation>訓練五個神經元</translation>
</message>
<message>
<source>Two ReLUs make a hard sigmoid</source>
<translation>兩個 ReLU 合成 Hard Sigmoid</translation>
</message>
<message>
<source>A ReLU, c·max(0, b + w·x), is flat on one side of its bend and straight on the other. The first bends at x = −1 and follows the dots up, but it never levels off. The second waits at x = 1, with c = 0. Drag its square: what should c be?</source>
<translation>ReLU，即 c·max(0, b + w·x)，在轉折處的一側是平的，另一側是斜線。第一個在 x = −1 處轉折，隨著這些點上升，卻永遠不會變平。第二個在 x = 1 處等著，c = 0。拖曳它的方形控點：c 應該是多少？</translation>
</message>
<message>
<source>With c = −1 the second ReLU falls exactly as fast as the first one climbs. Beyond x = 1 they cancel, and the sum is flat, sloping, flat: a hard sigmoid.</source>
<translation>c = −1 時，第二個 ReLU 下降的速度恰好等於第一個上升的速度。過了 x = 1，兩者互相抵消，總和就是平、斜、平：一個 Hard Sigmoid。</translation>
</message>
<message>
<source>Set c to −1</source>
<translation>把 c 設為 −1</translation>
</message>
<message>
<source>So whatever hard sigmoids can build, twice as many ReLUs can build too. Here 24 of them follow the waves, each adding one corner. Sigmoid and ReLU are called activation functions; you can choose others in the Network card.</source>
<translation>所以，Hard Sigmoid 能組出的曲線，用兩倍數量的 ReLU 也能組出。這裡 24 個 ReLU 貼合了波浪，每個貢獻一個轉角。Sigmoid 和 ReLU 都稱為激勵函數；你可以在「網路」卡片中選擇其他激勵函數。</translation>
</message>
<message>
<source>Train 24 ReLUs</source>
<translation>訓練 24 個 ReLU</translation>
</message>
<message>
<source>Batch, update and epoch</source>
<translation>批次、更新與回合</translation>
</message>
<message>
<source>We need not look at every row before taking a step. These 20 rows are shuffled and dealt into batches of 4; the next batch is ringed. One batch gives one gradient and one change of θ, called an update. The Right key makes one too.</source>
<translation>不必看完所有的資料才走一步。把這 20 筆資料打亂，分成每 4 筆一個批次（batch）；圈起來的是下一個批次。一個批次算出一個梯度，讓 θ 改變一次，稱為一次更新（update）。按向右鍵也能更新一次。</translation>
</message>
<message>
<source>Make one update</source>
<translation>更新一次</translation>
</message>
<message>
<source>Here is the next update in numbers: four errors, their loss, the gradient g and the step α·g. Check it by hand: g for b is twice the mean error, and g for w is twice the mean of error times x.</source>
<translation>這是下一次更新的實際數值：四個誤差、它們的損失、梯度 g 和更新量 α·g。動手驗算一下：b 的 g 是誤差平均值的兩倍，w 的 g 是「誤差乘 x」的平均值的兩倍。</translation>
</message>
<message>
<source>One pass through all the batches is an epoch. Here that is 20 ÷ 4 = 5 updates, and each row is used exactly once. Watch the rings, and the counters of epochs and updates.</source>
<translation>把所有批次看過一遍，稱為一個回合（epoch）。這裡是 20 ÷ 4 = 5 次更新，每筆資料恰好用到一次。留意那些圓圈，以及回合和更新的計數。</translation>
</message>
<message>
<source>Run one epoch</source>
<translation>執行一個回合</translation>
</message>
<message>
<source>So an epoch is not a fixed amount of learning. With 10,000 rows in batches of 10, one epoch is 1,000 updates. Each batch pulls a little differently, so its loss jitters, yet the line is found long before the epoch ends.</source>
<translation>可見一個回合的學習量並不固定。10,000 筆資料、每個批次 10 筆時，一個回合就是 1,000 次更新。每個批次拉動的方向略有不同，所以批次損失會抖動，但這個回合離結束還很遠，直線就已經找到了。</translation>
</message>
<message>
<source>Try 10,000 rows</source>
<translation>試試 10,000 筆資料</translation>
</message>
<message>
<source>Previous days as inputs</source>
<translation>用前幾天作為輸入</translation>
</message>
<message>
<source>How many views will a channel get tomorrow? We train on the earlier days of this generated series and test on the later ones. With only yesterday as input, the prediction dips a day late: it never sees the weekly drop coming.</source>
<translation>某個頻道明天會有多少觀看次數？我們用這個模擬序列中較早的日子訓練，用較晚的日子測試。只用昨天作為輸入時，預測值的低谷總是晚一天：它料不到每週一次的下跌。</translation>
</message>
<message>
<source>Use 1 day</source>
<translation>用前 1 天</translation>
</message>
<message>
<source>The views repeat every week, so give the model a week: y = b + Σ wⱼ·xⱼ over the last 7 days. The held-out error falls to less than half, and the largest weight goes to the same day last week. Knowing the problem chose the inputs.</source>
<translation>觀看次數每週重複，那就給模型一整週：y = b + Σ wⱼ·xⱼ，對過去 7 天加總。驗證集誤差降到一半以下，最大的權重落在上週的同一天。選對輸入，靠的是對問題的了解。</translation>
</message>
<message>
<source>Use 7 days</source>
<translation>用前 7 天</translation>
</message>
<message>
<source>Would four weeks be better still? A little, but the gain is far smaller than the first week's. Most of the error that remains is chance, which no earlier day can foretell. Runs compares your tries.</source>
<translation>用四週會不會更好？會好一點，但進步遠小於第一週。剩下的誤差大多是偶然的，之前的任何一天都無法預知。「實驗」可以比較你的各次嘗試。</translation>
</message>
<message>
<source>Use 28 days</source>
<translation>用前 28 天</translation>
</message>
<message>
<source>Depth and overfitting</source>
<translation>深度與過度擬合</translation>
</message>
<message>
<source>Only the 60 filled dots are used for training. The rings are held out, to show how the function does on rows that it has never seen. One small layer finds the zigzag and ignores the noise. Note both RMSEs under Scores.</source>
<translation>只有 60 個實心點用於訓練。空心點留作驗證集，用來檢驗函數在從沒看過的資料上表現如何。一個小小的隱藏層就找到了折線，而沒有理會雜訊。記下「指標」中的兩個 RMSE。</translation>
</message>
<message>
<source>Train 1 layer</source>
<translation>訓練 1 層</translation>
</message>
<message>
<source>A layer's outputs can be the inputs of another layer; many layers make a deep network. Four wide layers can bend almost anywhere, and the training error falls much further. Is this a better function?</source>
<translation>一層的輸出可以作為另一層的輸入；許多層疊起來就是深度網路。四個很寬的層幾乎在哪裡都能彎折，訓練集誤差也低得多。這是一個更好的函數嗎？</translation>
</message>
<message>
<source>Train 4 layers</source>
<translation>訓練 4 層</translation>
</message>
<message>
<source>No: the held-out error has gone up. The network has learnt the noise of its 60 rows. Better on training rows but worse on new ones is overfitting. Drag back along the loss curve to where the held-out loss was lowest, and look at the fit.</source>
<translation>不是：驗證集誤差反而升高了。網路學到了這 60 筆資料中的雜訊。在訓練集上更好，在新資料上卻更差，這就是過度擬合。沿損失曲線往回拖到驗證集損失最低的地方，再看看擬合的樣子。</translation>
</message>
<message>
<source>The surest cure is more data. With 600 training rows, and nothing else changed, the deep network can no longer chase each dot, and the two errors end close together. Always choose a model by its held-out error.</source>
<translation>最可靠的辦法是更多的資料。訓練資料增加到 600 筆，其他都不變，深度網路就再也無法追逐每一個點，兩個誤差最終十分接近。選擇模型時，永遠要看驗證集誤差。</translation>
</message>
<message>
<source>Add more rows</source>
<translation>增加資料</translation>
</message>
<message>
<source>Something is cooling down. A network follows the dots, as it would any curve. But it takes 49 unknowns, and none of them tells us how fast the cooling is.</source>
<translation>某個物體正在冷卻。網路能貼合這些點，就像貼合任何曲線一樣。但它用了 49 個未知數，卻沒有一個能告訴我們冷卻得有多快。</translation>
</message>
<message>
<source>Train a network</source>
<translation>訓練網路</translation>
</message>
<message>
<source>If you know the law, write it down: y = a·exp(−k·x) + c. Now there are three unknowns, and each means something. The loss and gradient descent stay the same. From a poor guess, they find a curve that is as good.</source>
<translation>如果知道規律，就把它寫下來：y = a·exp(−k·x) + c。現在只有三個未知數，每個都有意義。損失和梯度下降都不變：從一個很差的猜測出發，也能找到同樣好的曲線。</translation>
</message>
<message>
<source>Train the formula</source>
<translation>訓練公式</translation>
</message>
<message>
<source>For a few unknowns there is a quicker way down. Levenberg-Marquardt uses the curvature too, and needs under 20 updates. The dots were made with a = 3, k = 0.8 and c = 0.5: each result is within twice its ± of the truth.</source>
<translation>未知數很少時，有更快的下山方法。Levenberg-Marquardt 還利用了曲率，不到 20 次更新（update）就夠了。這些點由 a = 3、k = 0.8、c = 0.5 產生：每個結果與真值之差都不超過其 ± 的兩倍。</translation>
</message>
<message>
<source>Take larger steps</source>
<translation>跨大步一點</translation>
</message>
<message>
<source>A formula is only as good as the knowledge in it. Even the best parabola has a higher error, and it claims that things warm up again. Type a formula of your own in its place, and compare.</source>
<translation>公式的好壞取決於其中的知識。即使是最好的拋物線，誤差也更大，而且它竟然說物體會重新變熱。換成你自己的公式，比較一下。</translation>
</message>
<message>
<source>Where does the gradient come from? Follow one row through a tiny network. First forwards: each neuron adds up its weighted inputs, z = Σ w·a + b, and passes on a = σ(z). The last sum is the prediction.</source>
<translation>梯度從哪裡來？跟著一筆資料走過一個小小的網路。先往前算：每個神經元把加權後的輸入加起來，z = Σ w·a + b，再把 a = σ(z) 傳下去。最後一個和就是預測值。</translation>
</message>
<message>
<source>Now backwards. For each neuron we ask how the loss ℓ would change with its z, and call that δ. At the output it is easy: ℓ is the error squared, so δ is twice the error.</source>
<translation>現在往回算。對每個神經元，我們都問：損失 ℓ 會隨它的 z 如何變化？這個量記作 δ。在輸出處很簡單：ℓ 是誤差的平方，所以 δ 是誤差的兩倍。</translation>
</message>
<message>
<source>A hidden neuron reaches the loss only through the next layer. So its δ is that layer's δ, times the weight between them, times the slope of its own sigmoid. One pass backwards gives every δ: this is backpropagation.</source>
<translation>隱藏神經元只能透過下一層影響損失。所以它的 δ 等於下一層的 δ，乘以兩者之間的權重，再乘以它自己的 Sigmoid 的斜率。往回走一遍就得到所有的 δ：這就是反向傳播。</translation>
</message>
<message>
<source>A weight's gradient is now one product: the a that goes into it, times the δ that comes back. Click any edge to see its own. Do that for each row of the batch and take the mean, and you have g.</source>
<translation>現在，一個權重的梯度只是一個乘積：流入它的 a，乘以傳回來的 δ。點選任何一條連線，就能看到它的算式。對批次（batch）中的每筆資料都這樣算，再取平均值，就得到 g。</translation>
</message>
<message>
<source>Here is that same g, beside those of the other six unknowns. An update takes α·g from each, and the loss falls. Training is only this, over and over: forwards, backwards, update.</source>
<translation>這就是剛才的那個 g，旁邊是其他六個未知數的 g。一次更新（update）從每個未知數中減去 α·g，損失隨之下降。訓練只是不斷重複這三件事：往前算、往回算、更新。</translation>
</message>
<message>
<source>Vanishing gradients</source>
<translation>梯度消失</translation>
</message>
<message>
<source>One layer of sigmoids could fit this zigzag, so eight layers should find it easy. Train them: the function stays flat. This is no model bias. The network could do it, but the search does not get there.</source>
<translation>一層 Sigmoid 就能擬合這條折線，八層應該輕而易舉。訓練一下：函數卻始終是平的。這不是模型偏差：網路做得到，只是搜尋到不了那裡。</translation>
</message>
<message>
<source>Train 8 layers</source>
<translation>訓練 8 層</translation>
</message>
<message>
<source>Here is why. On the way back, δ is multiplied at each layer by the sigmoid's slope, which is at most ¼. The first layer gets less than a thousandth of the last one's gradient, and hardly moves. The gradient has vanished.</source>
<translation>原因在這裡。反向傳播時，δ 每經過一層都要乘以 Sigmoid 的斜率，而它最大只有 ¼。第一層得到的梯度不到最後一層的千分之一，幾乎不動。梯度消失了。</translation>
</message>
<message>
<source>A ReLU's slope is 1 wherever it is active, and He's initialisation sizes the first weights to suit it. Now the gradient reaches every layer. At the same depth and rate, the RMSE falls to less than a third.</source>
<translation>ReLU 在有輸出的那一側斜率為 1，He 初始化又讓初始權重的大小與之搭配。現在梯度能到達每一層。深度和學習率都不變，RMSE 卻降到三分之一以下。</translation>
</message>
<message>
<source>Train with ReLU</source>
<translation>改用 ReLU 訓練</translation>
</message>
<message>
<source>Why not simply start every weight at zero? Then the neurons of a layer compute the same thing, get the same gradient, and stay alike. Look at the diagram: these eight can do no more than one.</source>
<translation>為什麼不乾脆讓所有權重都從零開始？那樣，同一層的神經元算出相同的結果，得到相同的梯度，於是始終一模一樣。看看結構圖：這八個神經元能做的和一個一樣。</translation>
</message>
<message>
<source>Start from zeros</source>
<translation>從全部為零開始</translation>
</message>
<message>
<source>A random start breaks the symmetry. The same eight neurons now differ from the first update on, each takes its own part of the work, and together they find the zigzag.</source>
<translation>隨機的起點打破了對稱。同樣的八個神經元，從第一次更新（update）起就各不相同，各自分擔一部分工作，合起來找到了折線。</translation>
</message>
<message>
<source>Start at random</source>
<translation>從隨機值開始</translation>
</message>
<message>
<source>Regularisation and cross-validation</source>
<translation>正則化與交叉驗證</translation>
</message>
<message>
<source>With 673 unknowns and only 40 rows to train on, this network overfits: it bends towards every dot, and its held-out error is over twice its training error. Suppose that there is no more data to be had.</source>
<translation>這個網路有 673 個未知數，卻只有 40 筆訓練資料，於是過度擬合了：它向每一個點彎折，驗證集誤差是訓練集誤差的兩倍多。假設我們再也拿不到更多資料。</translation>
</message>
<message>
<source>Overfit</source>
<translation>過度擬合</translation>
</message>
<message>
<source>Sharp bends need large weights. So add the squares of the weights to the loss, times a small number: L2 = 0.01. The curve calms down: the training error rises, and the held-out error falls. This is regularisation.</source>
<translation>劇烈的彎折需要很大的權重。那就把權重的平方和乘以一個很小的數（L2 = 0.01），加到損失裡。曲線平緩下來：訓練集誤差上升，驗證集誤差下降。這就是正則化。</translation>
</message>
<message>
<source>Try L2</source>
<translation>試試 L2</translation>
</message>
<message>
<source>L1 adds the sizes of the weights instead of their squares. It helps too, and in another way: it drives most weights to nearly zero. Watch the edges fade from the diagram.</source>
<translation>L1 加的是權重的絕對值，而不是平方。它同樣有效，方式卻不同：它把大多數權重壓到接近零。看看結構圖中的連線如何淡去。</translation>
</message>
<message>
<source>Try L1</source>
<translation>試試 L1</translation>
</message>
<message>
<source>Dropout silences a random share of the neurons for each row in training, so that none can rely on another. The loss jitters, but the held-out error again ends lower than with no regularisation.</source>
<translation>訓練時，Dropout 對每筆資料都隨機關閉一部分神經元，使它們無法互相依賴。損失會抖動，但驗證集誤差最終仍比不做正則化時低。</translation>
</message>
<message>
<source>How much L2, if 50 rows are all we have? Cross-validation deals them into 5 folds, and scores each fold by a network trained on the other four. Try six values at once: too little overfits, too much flattens the curve, and the best lies between.</source>
<translation>如果總共只有 50 筆資料，L2 該設多大？交叉驗證把它們分成 5 折，每一折都由在其餘四折上訓練的網路來評分。一次試六個值：太小會過度擬合，太大會把曲線壓平，最好的在兩者之間。</translation>
</message>
<message>
<source>Straight line</source>
<translation>直線</translation>
</message>
<message>
<source>A constant rate of change.</source>
<translation>變化率恆定。</translation>
</message>
<message>
<source>Quadratic</source>
<translation>二次多項式</translation>
</message>
<message>
<source>A parabola: one bend.</source>
<translation>拋物線：一個彎。</translation>
</message>
<message>
<source>Cubic</source>
<translation>三次多項式</translation>
</message>
<message>
<source>A polynomial with up to two bends.</source>
<translation>最多有兩個彎的多項式。</translation>
</message>
<message>
<source>Exponential</source>
<translation>指數</translation>
</message>
<message>
<source>Growth or decay by the same factor in each step.</source>
<translation>每一步以相同的倍數成長或衰減。</translation>
</message>
<message>
<source>Exponential decay</source>
<translation>指數衰減</translation>
</message>
<message>
<source>Settles to the level c at the rate k. The half-life is ln 2 / k.</source>
<translation>以速率 k 趨近於 c。半衰期為 ln 2 / k。</translation>
</message>
<message>
<source>Double decay</source>
<translation>雙指數衰減</translation>
</message>
<message>
<source>A slow and a fast decay together.</source>
<translation>一慢一快兩個衰減之和。</translation>
</message>
<message>
<source>Exponential rise</source>
<translation>指數趨近</translation>
</message>
<message>
<source>Rises from zero to the plateau a at the rate k.</source>
<translation>以速率 k 從零升到穩定值 a。</translation>
</message>
<message>
<source>A straight line on two log axes.</source>
<translation>在雙對數座標上是一條直線。</translation>
</message>
<message>
<source>Power law with offset</source>
<translation>帶有偏移的冪次律</translation>
</message>
<message>
<source>A power law on top of the level c.</source>
<translation>冪次律再加上常數 c。</translation>
</message>
<message>
<source>Logarithm</source>
<translation>對數</translation>
</message>
<message>
<source>The same rise for each doubling of x.</source>
<translation>x 每加倍一次，增加的量都相同。</translation>
</message>
<message>
<source>Hyperbola</source>
<translation>雙曲線</translation>
</message>
<message>
<source>Falls off as one over the distance from x0.</source>
<translation>與到 x0 的距離成反比下降。</translation>
</message>
<message>
<source>Michaelis-Menten</source>
<translation>米氏方程式</translation>
</message>
<message>
<source>Saturates at Vmax, and is halfway there at Km.</source>
<translation>飽和於 Vmax，在 Km 處達到一半。</translation>
</message>
<message>
<source>Hill equation</source>
<translation>希爾方程式</translation>
</message>
<message>
<source>Saturation that is half complete at K, with the steepness n.</source>
<translation>在 K 處達到一半的飽和曲線，陡度為 n。</translation>
</message>
<message>
<source>Dose-response</source>
<translation>劑量-反應</translation>
</message>
<message>
<source>Goes from bottom to top, and is halfway at the dose EC50.</source>
<translation>從 bottom 變到 top，在劑量 EC50 處達到一半。</translation>
</message>
<message>
<source>Inhibition</source>
<translation>抑制曲線</translation>
</message>
<message>
<source>Falls from top to bottom, and is halfway at the dose IC50.</source>
<translation>從 top 降到 bottom，在劑量 IC50 處達到一半。</translation>
</message>
<message>
<source>Logistic growth</source>
<translation>邏輯斯成長</translation>
</message>
<message>
<source>An S from zero to L, steepest at x0.</source>
<translation>從零到 L 的 S 形曲線，在 x0 處最陡。</translation>
</message>
<message>
<source>Sigmoid step</source>
<translation>S 形步階</translation>
</message>
<message>
<source>A smooth step between two levels, centred on x0.</source>
<translation>兩個高度之間的平滑步階，中心在 x0。</translation>
</message>
<message>
<source>Gompertz growth</source>
<translation>Gompertz 成長</translation>
</message>
<message>
<source>An S that starts quickly and levels off slowly.</source>
<translation>起步快、趨平慢的 S 形曲線。</translation>
</message>
<message>
<source>Gaussian peak</source>
<translation>高斯峰</translation>
</message>
<message>
<source>A bell at mu with the standard deviation sigma, on the level c.</source>
<translation>位於 mu、標準差為 sigma 的鐘形峰，基準為 c。</translation>
</message>
<message>
<source>Lorentzian peak</source>
<translation>勞侖茲峰</translation>
</message>
<message>
<source>A resonance at x0, whose half width at half height is gamma.</source>
<translation>位於 x0 的共振峰，半高半寬為 gamma。</translation>
</message>
<message>
<source>Two Gaussian peaks</source>
<translation>雙高斯峰</translation>
</message>
<message>
<source>Two bells, which may overlap, on the level c.</source>
<translation>兩個可以重疊的鐘形峰，基準為 c。</translation>
</message>
<message>
<source>Rise and fall</source>
<translation>先升後降</translation>
</message>
<message>
<source>Uptake and then elimination, as of a drug in the blood.</source>
<translation>先吸收後消除，如血液中的藥物。</translation>
</message>
<message>
<source>Sine wave</source>
<translation>正弦波</translation>
</message>
<message>
<source>A steady wave with the frequency f, about the level c.</source>
<translation>頻率為 f、以 c 為中心的等幅波。</translation>
</message>
<message>
<source>Damped wave</source>
<translation>阻尼振盪</translation>
</message>
<message>
<source>Ringing at the frequency f that dies away at the rate k.</source>
<translation>頻率為 f、以速率 k 衰減的振盪。</translation>
</message>
<message>
<source>Arrhenius</source>
<translation>阿瑞尼斯方程式</translation>
</message>
<message>
<source>A rate against the temperature in kelvin, with Ea in J/mol.</source>
<translation>速率隨絕對溫度（K）的變化，Ea 的單位為 J/mol。</translation>
</message>
<message>
<source>Steinhart-Hart</source>
<translation>Steinhart-Hart 方程式</translation>
</message>
<message>
<source>A thermistor's temperature in °C from its resistance.</source>
<translation>由熱敏電阻的電阻值求攝氏溫度。</translation>
</message>
<message>
<source>Two straight lines</source>
<translation>兩段直線</translation>
</message>
<message>
<source>One slope up to the point (x0, y0), and another after it.</source>
<translation>到點 (x0, y0) 之前是一個斜率，之後是另一個。</translation>
</message>
</context>
<context>
<name>QShortcut</name>
<message>
<source>Left</source>
<translation>←</translation>
</message>
<message>
<source>Right</source>
<translation>→</translation>
</message>
<message>
<source>Up</source>
<translation>↑</translation>
</message>
<message>
<source>Down</source>
<translation>↓</translation>
</message>
</context>
</TS>
